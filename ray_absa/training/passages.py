"""Plan an epoch: which examples it shows, which are read together, and in which steps."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ray_absa.inference.encoding import Ints, batches_by_length
from ray_absa.labels import Example
from ray_absa.training.category_targets import list_key
from ray_absa.training.common import nearly_sorted

PlannedStep = list[list[int]]  # the numbers of the examples in each of its passages

# Most sets have one sentence a text, and in use a window holds several.
_JOINED_SHARE = 0.5
_LISTS_PER_STEP = 2  # each list of categories in a step has to be encoded
_WINDOW_FILL = 0.8  # of `window_tokens`, on average, in a text that takes several windows


def plan_epoch(
    examples: Sequence[Example],
    lengths: Ints,
    repeats: np.ndarray,
    batch_tokens: int,
    window_tokens: int,
    random: np.random.Generator,
) -> list[PlannedStep]:
    """Return an epoch's steps. Each example is shown `repeats` times, on average."""
    counts = (repeats + random.random(len(repeats))).astype(int)
    shown = random.permutation(np.repeat(np.arange(len(examples)), counts))
    lists: dict[object, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number in shown.tolist():
        example = examples[number]
        lists[list_key(example)][example.domain, example.language].append(number)

    parts: list[tuple[float, PlannedStep]] = []
    for by_origin in lists.values():
        passages = [
            passage
            for numbers in by_origin.values()
            for passage in _joined(numbers, examples, lengths, window_tokens, random)
        ]
        sizes = np.array([lengths[passage].sum() - 2 * (len(passage) - 1) for passage in passages])
        order = nearly_sorted(sizes, random)
        for batch in batches_by_length(sizes, batch_tokens // _LISTS_PER_STEP, order):
            width = min(sizes[batch].max(), window_tokens / _WINDOW_FILL)
            parts.append((width * random.uniform(1, 1.06), [passages[n] for n in batch]))

    # Parts of like width share a step, so that little of it is padding.
    parts.sort(key=lambda part: part[0])
    steps = [
        [passage for _, passages in parts[first : first + _LISTS_PER_STEP] for passage in passages]
        for first in range(0, len(parts), _LISTS_PER_STEP)
    ]
    return [steps[index] for index in random.permutation(len(steps))]


def _joined(
    numbers: list[int],
    examples: Sequence[Example],
    lengths: Ints,
    window_tokens: int,
    random: np.random.Generator,
) -> list[list[int]]:
    """Join some examples of one domain and language into passages that fit a window."""
    passages: list[list[int]] = []
    growing: list[int] = []
    room = 0
    for number, draw in zip(numbers, random.random(len(numbers)).tolist(), strict=True):
        size = int(lengths[number]) - 2
        # A teacher labelled its text as it stood, so its labels hold only for that context.
        if draw > _JOINED_SHARE or examples[number].word_probabilities:
            passages.append([number])
        elif size <= room:
            growing.append(number)
            room -= size + 1
        else:
            growing, room = [number], window_tokens - size - 1
            passages.append(growing)
    return passages
