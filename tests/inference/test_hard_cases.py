"""The bundled model on the kinds of opinion that models get wrong. `pytest -s` prints the shares.

The cases are model-labelled, and no training text was written from them.
"""

import json
from collections import defaultdict
from statistics import fmean

from helpers import ROOT
from ray_absa.datasets.held_out import HeldOut
from ray_absa.datasets.sets import read_labelled

CASES = list(map(json.loads, (ROOT / "tests/hard_cases.jsonl").read_bytes().splitlines()))


def overlapping(found, text, words):
    start = text.index(words)
    return [each.polarity for each in found if each.start < start + len(words) and start < each.end]


def holds(analyzer, case):
    text, asked = case["text"], case.get("unmentioned")
    (result,) = analyzer.analyze([text], [asked and [{"category": asked}]])
    polarities = {opinion.polarity for opinion in result.opinions}
    if asked:
        return polarities == {"neutral"} and result.opinions[0].mentioned < 0.5
    if "foreign" in case:
        return result.outcome == "not_english" or polarities - {"neutral"} == {case["foreign"]}

    terms = [opinion for opinion in result.opinions if opinion.kind == "term"]
    phrases = [phrase for opinion in result.opinions for phrase in opinion.phrases]
    checks = [case.get("never") not in polarities]
    for words, polarity in case.get("terms", {}).items():
        # A mere mention may be neutral, or not found at all.
        checks.append(set(overlapping(terms, text, words) or ["neutral"]) == {polarity})
    for words, polarity in case.get("phrases", {}).items():
        checks.append(set(overlapping(phrases, text, words)) == {polarity})
    return all(checks)


def shares_right(analyzer):
    by_kind = defaultdict(list)
    for case in CASES:
        by_kind[case["kind"]].append(holds(analyzer, case))
    return {kind: round(fmean(results), 2) for kind, results in by_kind.items()}


def test_each_kind(analyzer):
    shares = shares_right(analyzer)
    print(shares, round(fmean(shares.values()), 3))
    assert fmean(shares.values()) >= 0.85 and min(shares.values()) >= 0.7


def test_no_case_is_in_the_training_text():
    cases = HeldOut()
    cases.add(case["text"] for case in CASES)
    written = (read_labelled(path) for path in (ROOT / "data/model-labelled").rglob("*.absa"))
    assert [e.text for file in written for e in file.examples if e.text in cases] == []
