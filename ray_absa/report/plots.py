"""Plots of experiments, searches and lexicons, as PNG bytes."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

_MAIN_COLOUR, _PALE_COLOUR = "#1f7a8c", "#b9c2ca"
_PLAIN_STYLE = rc_context(
    {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
)


@_PLAIN_STYLE
def runs_plot(results: pd.DataFrame, baseline: str | None) -> bytes:
    """Plot each run's folds or seeds as dots, with their mean and standard deviation.

    `results` has a row for each run and fold. The mean of the run `baseline` is a dotted line.
    """
    titles = {"dev_accuracy": "Dev accuracy, %", "test_accuracy": "Test accuracy, %"}
    titles |= {"attention_sd": "Attention spread (sd), %", "tag_accuracy": "Tag accuracy, %"}
    shown = [column for column in titles if column in results]
    runs = list(results["run"].unique())
    figure = Figure((2 + 3 * len(shown), 1 + 0.32 * len(runs)), layout="constrained")
    for axes, column in zip(figure.subplots(1, len(shown), sharey=True), shown, strict=True):
        values = (100 * results[column]).groupby(results["run"], sort=False)
        axes.scatter(100 * results[column], results["run"].map(runs.index), 12, _PALE_COLOUR)
        axes.errorbar(
            values.mean(), range(len(runs)), xerr=values.std(), fmt="o", color=_MAIN_COLOUR
        )
        if baseline:
            axes.axvline(values.mean()[baseline], color=_PALE_COLOUR, linestyle=":")
        axes.set(xlabel=titles[column], ylim=(len(runs) - 0.5, -0.5))
        axes.set_yticks(range(len(runs)), runs)
    return _png(figure)


@_PLAIN_STYLE
def search_plot(trials: pd.DataFrame, logarithmic: Mapping[str, bool], folds: int) -> bytes:
    """Plot the trials' dev accuracy against each searched key.

    `logarithmic` says, by key, whether its axis is. A trial that ran fewer than `folds` is pale.
    """
    figure = Figure((1 + 3 * len(logarithmic), 3), layout="constrained")
    colours = [_MAIN_COLOUR if done == folds else _PALE_COLOUR for done in trials["folds"]]
    (row,) = figure.subplots(1, len(logarithmic), sharey=True, squeeze=False)
    for axes, (key, log) in zip(row, logarithmic.items(), strict=True):
        values = trials[key] if pd.api.types.is_numeric_dtype(trials[key]) else trials[key].map(str)
        axes.scatter(values, 100 * trials["dev_accuracy"], 18, colours)
        axes.set_xlabel(key)
        if log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:g}")
            axes.xaxis.set_minor_formatter("")
    row[0].set_ylabel("Mean dev accuracy, %")
    return _png(figure)


@_PLAIN_STYLE
def polarity_plot(values: Mapping[str, Sequence[float]]) -> bytes:
    """Plot a histogram of the polarities, from -1 to 1, in each of one or two named lexicons."""
    figure = Figure((6, 3), layout="constrained")
    axes: Any = figure.subplots()
    axes.hist(
        list(values.values()), 9, (-1, 1), label=list(values), color=[_MAIN_COLOUR, _PALE_COLOUR]
    )
    axes.set(xlabel="Polarity", ylabel="Words")
    axes.legend(frameon=False)
    return _png(figure)


def _png(figure: Figure) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format="png", dpi=100, metadata={"Software": None})
    return content.getvalue()
