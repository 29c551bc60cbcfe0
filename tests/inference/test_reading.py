import copy

import numpy as np
import pytest

from ray_absa.inference.reading import reduced


@pytest.mark.parametrize("count", [0, 1, 16, 17, 200])
@pytest.mark.parametrize("function", [np.add, np.maximum])
def test_spans_reduced_together_match_each_alone(function, count):
    draw = np.random.default_rng(count)
    rows = draw.integers(-2048, 2049, (300, 5), np.int16)
    firsts = draw.integers(0, 200, count)
    stops = firsts + draw.integers(1, 100, count)
    alone = [function.reduce(rows[a:b].astype(int)) for a, b in zip(firsts, stops, strict=True)]
    assert reduced(function, rows, firsts, stops).tolist() == [row.tolist() for row in alone]


def test_a_model_without_categories_keeps_a_phrase_that_has_no_term(analyzer):
    plain = copy.copy(analyzer)
    plain.config = analyzer.config.model_copy(update={"topic_width": 0})
    (result,) = plain.analyze(["I can't log in."])
    (opinion,) = result.opinions
    assert (opinion.aspect, opinion.polarity) == ("other", "negative")
    assert "log in" in opinion.phrases[0].text


def test_a_texts_clauses_are_the_same_in_any_batch(analyzer):
    def clauses(result):
        return [(c.start, c.end, c.polarity, c.vector.tolist()) for c in result.clauses]

    texts = [f"The zip broke after {n} days, but the fabric is lovely." for n in range(30)]
    together = analyzer.analyze(["We went on Monday.", *texts], clauses=True)
    assert together[0].clauses == []
    for text, result in list(zip(texts, together[1:], strict=True))[::10]:
        assert [clause.polarity for clause in result.clauses] == ["negative", "positive"]
        assert clauses(result) == clauses(analyzer.analyze([text], clauses=True)[0])


def test_a_term_and_its_only_phrase_agree(analyzer):
    texts = [f"The soup at table {number} was lovely." for number in range(10, 20)]
    opinions = [opinion for result in analyzer.analyze(texts) for opinion in result.opinions]
    phrases = [phrase for opinion in opinions for phrase in opinion.phrases]
    assert {each.polarity for each in opinions + phrases} - {"neutral"} == {"positive"}
