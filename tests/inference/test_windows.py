import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ray_absa.inference.devices import available_cores
from ray_absa.inference.windows import plan_windows


@given(
    st.lists(st.tuples(st.integers(1, 150), st.booleans()), min_size=1, max_size=12),
    st.sampled_from([0, 64]),
)
def test_every_word_is_read_once_and_only_with_its_own_text(sentences, window_tokens):
    sizes, ends_text = map(np.array, zip(*sentences, strict=True))
    starts = np.cumsum([0, *sizes])
    offsets = np.arange(starts[-1] + 1)
    windows = plan_windows(offsets, starts, ends_text, ["word"] * starts[-1], window_tokens)
    assert [*windows[:, 2], starts[-1]] == [0, *windows[:, 3]]
    assert (windows[:, 1] - windows[:, 0]).max() <= 96
    never_crossed = starts[1:][ends_text] if window_tokens else starts
    assert not any(first < end < stop for first, stop, _, _ in windows for end in never_crossed)


def test_a_pronoun_keeps_the_sentence_before_it():
    def count(first_word):
        words = ["word"] * 60 + [first_word] + ["word"] * 9
        starts, ends_text = np.array([0, 60, 70]), np.array([False, True])
        return len(plan_windows(np.arange(71), starts, ends_text, words, 64))

    assert (count(" It"), count(" We")) == (1, 2)


def test_a_containers_quota_limits_the_cores(write, tmp_path):
    unlimited = available_cores(tmp_path)
    write("two/cpu.max", "max 100000\n")
    assert available_cores(tmp_path / "two") == unlimited
    write("two/cpu.max", "50000 100000\n")
    write("one/cpu/cpu.cfs_quota_us", "100000\n")
    write("one/cpu/cpu.cfs_period_us", "100000\n")
    assert available_cores(tmp_path / "two") == available_cores(tmp_path / "one") == 1
