"""An experiment's table of means, with a significance test against its baseline."""

import pandas as pd
from scipy import stats

_TITLES = {
    "dev_accuracy": "Dev accuracy",
    "test_accuracy": "Test accuracy",
    "test_macro_f1": "Test macro-F1",
    "attention_sd": "Attention sd",
    "tag_accuracy": "Tag accuracy",
}


def summary_table(results: pd.DataFrame, baseline: str | None) -> str:
    """Return a Markdown table of each run's mean scores, from a row for each run and fold.

    With a `baseline`, the name of a run, each other run's test accuracy is tested against it.
    """
    columns = [column for column in _TITLES if column in results]
    accuracy = results.pivot(index="fold", columns="run", values="test_accuracy")
    header = ["Run", *(_TITLES[column] for column in columns)]
    if baseline:
        header.append("p")
    rows = [header, ["---"] * len(header)]
    for run, cells in results.groupby("run", sort=False):
        rows.append(
            [str(run).replace("|", r"\|"), *(_mean_and_deviation(cells[c]) for c in columns)]
        )
        if baseline:
            rows[-1].append(_p_value(accuracy[run], accuracy[baseline]))
    note = f"In percent: the mean and standard deviation of {len(accuracy)} folds or seeds."
    if len(accuracy) == 1:
        note = "In percent, from one fit each."
    elif baseline:
        note += f" p is from a paired, two-sided t-test of test accuracy against {baseline}."
    return "\n".join([*("| " + " | ".join(row) + " |" for row in rows), "", note, ""])


def _mean_and_deviation(values: pd.Series) -> str:
    if values.isna().all():
        return ""
    mean = f"{100 * values.mean():.2f}"
    return f"{mean} ± {100 * values.std():.2f}" if len(values) > 1 else mean


def _p_value(run: pd.Series, baseline: pd.Series) -> str:
    spread = (run - baseline).std()
    if pd.isna(spread) or spread <= 1e-12:  # one fold, or the baseline itself
        return ""
    return f"{stats.ttest_rel(run, baseline).pvalue:.3f}"
