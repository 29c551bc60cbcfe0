"""What a model looked at, word by word, as the papers' figures show it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

import numpy as np

from ray_absa.inference.encoding import Floats, Ints
from ray_absa.records import Opinion
from ray_absa.text.document import Document

Colour = tuple[int, int, int]

_BLUE, _GREEN, _RED, _AMBER = (90, 150, 240), (70, 180, 140), (235, 115, 80), (240, 190, 70)


@dataclass(frozen=True)
class Explanation:
    """A row that the model does not have is None. A notebook draws the rest."""

    opinion: Opinion
    words: list[str]
    attention: list[float] | None
    lexicon: list[float] | None
    local_context: list[float] | None  # the probability of LCA's tag

    @property
    def title(self) -> str:
        """The aspect, its polarity and that polarity's probability."""
        opinion = self.opinion
        return (
            f"{opinion.aspect} ({opinion.kind}): {opinion.polarity}, "
            f"{opinion.probabilities[opinion.polarity]:.2f}"
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain values."""
        return asdict(self)

    def shaded_rows(self) -> Iterator[tuple[str, list[tuple[str, Colour]]]]:
        """Yield each row's name, and its cells with their background colours."""
        for name, values, colour in (
            ("attention", self.attention, _BLUE),
            ("lexicon", self.lexicon, _GREEN),
            ("local context", self.local_context, _AMBER),
        ):
            if values is not None:
                full = max(values) if name == "attention" else 1
                shades = [_shade(_RED if v < 0 else colour, abs(v) / full) for v in values]
                yield name, [(f"{v:.2f}", shade) for v, shade in zip(values, shades, strict=True)]

    def _repr_html_(self) -> str:
        words = "".join(f"<th>{escape(word)}</th>" for word in self.words)
        rows = "".join(
            f"<tr><th>{name}</th>"
            + "".join(f'<td style="color:#000;background:rgb{c}">{v}</td>' for v, c in cells)
            + "</tr>"
            for name, cells in self.shaded_rows()
        )
        return f"<b>{escape(self.title)}</b><table><tr><th></th>{words}</tr>{rows}</table>"


def by_word(
    document: Document,
    opinion: Opinion,
    words: Ints,
    starts: Ints,
    attention: Floats,
    lexicon: Floats,
    local_context: Floats,
) -> Explanation:
    """Return an explanation from values by token. `starts` has each word's first token."""

    def kept(values: Floats, source: Floats) -> list[float] | None:
        return values.astype(float).round(4).tolist() if source.any() else None

    return Explanation(
        opinion,
        [document.plain.text[slice(*document.words[word])] for word in words],
        kept(np.add.reduceat(attention, starts), attention),
        kept(lexicon[starts], lexicon),
        kept((np.tanh(local_context[starts] / 2) + 1) / 2, local_context),
    )


def _shade(colour: Colour, strength: float) -> Colour:
    red, green, blue = (round(255 - (255 - value) * strength) for value in colour)
    return red, green, blue
