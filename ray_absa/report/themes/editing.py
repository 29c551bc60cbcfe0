"""Write themes as a categories file, and apply a user's renames, merges, drops and additions.

An entry of the user's file takes over the clusters whose wording it still has, so an edit changes
no other count. Wording that no cluster has is embedded, and becomes a cluster of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import yaml

from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.categories import Category
from ray_absa.records import POLARITIES
from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.themes.theme_set import Cluster, ThemeSet
from ray_absa.text.rules import ENGLISH

_HEADER = """\
# The themes of this report. Edit them, then run: ray-absa report OUT --themes THIS_FILE
#   Rename a theme: change its name, and keep its examples.
#   Merge two: move the examples of one under the other, and delete the first.
#   Drop one: delete it.
#   Add one: write a name and a few examples, as customers would word it.
"""


def to_yaml(themes: Sequence[Category]) -> str:
    """Return the text of a categories file that lists `themes`."""
    entries = {
        theme.name: {"description": theme.description, "examples": list(theme.examples)}
        for theme in themes
    }
    return _HEADER + yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=1000)


def edited(
    themes: ThemeSet, entries: Sequence[Category], load_analyzer: Callable[[], Analyzer]
) -> ThemeSet:
    """Return `themes` as `entries` list them. The model is loaded only for new wording."""
    clusters = [
        replace(cluster, theme=_heir(cluster, entries))
        for cluster in themes.clusters
        if not cluster.is_written
    ]
    for entry in entries:
        own = [cluster for cluster in clusters if cluster.theme == entry.name]
        known = {text for cluster in own if cluster.found_as for text in cluster.found_as.examples}
        wording = [example for example in entry.examples if example not in known]
        if not own:
            wording += filter(None, [entry.name, entry.description])
        if wording:
            analyzer = load_analyzer()
            vectors = analyzer.embed(wording)
            languages = [result.language or ENGLISH for result in analyzer.analyze(wording)]
            for polarity in sorted({c.polarity for c in own} or _polarities(analyzer, entry)):
                centre = themes.space(polarity).points(vectors, wording, languages).centre()
                clusters.append(Cluster(polarity, centre, entry.name))
    return replace(themes, themes=tuple(entries), clusters=tuple(clusters))


def _heir(cluster: Cluster, entries: Sequence[Category]) -> str | None:
    """Return the name of the entry that has most of a cluster's wording, if any has some."""
    if (found := cluster.found_as) is None:
        return None
    names = {name.lower() for name in (found.name, cluster.theme) if name}

    def claim(entry: Category) -> tuple[int, bool, bool]:
        return (
            len(set(entry.examples) & set(found.examples)),
            bool(found.description) and found.description in entry.description,
            any(text.lower() in names for text in (entry.name, entry.description, *entry.examples)),
        )

    best = max(entries, key=claim)
    return best.name if any(claim(best)) else None


def _polarities(analyzer: Analyzer, entry: Category) -> set[int]:
    """Return whether a new theme is a problem or a strength. A bare topic is both."""
    results = analyzer.analyze(list(entry.examples or [entry.name]))
    found = [POLARITIES.index(o.polarity) for result in results for o in result.opinions]
    negative, positive = found.count(NEGATIVE), found.count(POSITIVE)
    if negative > 2 * positive:
        return {NEGATIVE}
    return {POSITIVE} if positive > 2 * negative else {NEGATIVE, POSITIVE}
