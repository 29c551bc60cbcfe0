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
    """In Markdown."""
    columns = [column for column in _TITLES if column in results]
    accuracy = results.pivot(index="fold", columns="run", values="test_accuracy")
    header = ["Run", *(_TITLES[column] for column in columns), *["p"] * bool(baseline)]
    rows = [header, ["---"] * len(header)]
    for run, cells in results.groupby("run", sort=False):
        rows.append([str(run).replace("|", r"\|"), *(_spread(cells[c]) for c in columns)])
        if baseline:
            rows[-1].append(_p_value(accuracy[run], accuracy[baseline]))
    note = f"In percent: the mean and standard deviation of {len(accuracy)} folds or seeds."
    if len(accuracy) == 1:
        note = "In percent, from one fit each."
    elif baseline:
        note += f" p is from a paired, two-sided t-test of test accuracy against {baseline}."
    return "\n".join([*("| " + " | ".join(row) + " |" for row in rows), "", note, ""])


def _spread(values: pd.Series) -> str:
    if values.isna().all():
        return ""
    return f"{100 * values.mean():.2f}" + f" ± {100 * values.std():.2f}" * (len(values) > 1)


def _p_value(run: pd.Series, baseline: pd.Series) -> str:
    if not (run - baseline).std() > 1e-12:
        return ""
    return f"{stats.ttest_rel(run, baseline).pvalue:.3f}"
