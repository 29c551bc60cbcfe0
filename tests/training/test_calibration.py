import pytest

from ray_absa.records import POLARITIES, Opinion
from ray_absa.training.calibration import best_neutral_bias


def answered(count, probabilities, gold):
    named = dict(zip(POLARITIES, probabilities, strict=True))
    return [(Opinion("food", "category", None, None, 0, 1, "neutral", named), gold)] * count


TOO_NEUTRAL = answered(60, (0.1, 0.5, 0.4), "positive") + answered(60, (0.1, 0.55, 0.35), "neutral")


@pytest.mark.parametrize(
    ("by_source", "expected"),
    [
        ([TOO_NEUTRAL], -0.4),
        ([TOO_NEUTRAL[::2]], 0),  # too few labels to go by
        ([answered(200, (0.1, 0.1, 0.8), "positive")], 0),
        ([TOO_NEUTRAL, answered(100, (0.1, 0.5, 0.4), "neutral")], 0),
    ],
)
def test_the_neutral_bias_is_the_least_that_helps_on_average(by_source, expected):
    assert best_neutral_bias(by_source, temperature=1) == expected
