"""A bounded, repeatable sample of a dump's clauses, in which themes are found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ray_absa.report.bundles import Reviews
from ray_absa.report.opinions import ABSENT, with_spans
from ray_absa.scoring.clauses import decode_vectors
from ray_absa.text.markup import strip_markup

SAMPLE_SIZE = 5000  # clauses of each polarity; clustering takes memory in its square

_LONGEST_CLAUSE = 400  # characters


@dataclass(frozen=True)
class ClauseSample:
    """The clauses with the lowest hashes.

    The table has `hash`, `review` (the hash of its review), `polarity`, `language`, `text`,
    `term`, `phrase`, `core` (the text from the term to the phrase), `wording` and `vector`.
    """

    table: pd.DataFrame = field(default_factory=pd.DataFrame)

    @classmethod
    def of(
        cls,
        reviews: Reviews,
        opinions: pd.DataFrame,
        clauses: pd.DataFrame,
        vectors: pa.ChunkedArray,
    ) -> "ClauseSample":
        """Sample some of a bundle's clauses, whose index holds their positions in `vectors`."""
        if clauses.empty:
            return cls()
        owners = reviews.hashes()[clauses["review"]]
        hashes = pd.util.hash_array(owners + clauses["start"].to_numpy(np.uint64))
        chosen = with_spans(_lowest(clauses.assign(owner=owners, hash=hashes)), opinions)
        texts = reviews.column("text").to_pylist()

        def words(starts: pd.Series, ends: pd.Series) -> list[str]:
            spans = zip(chosen["review"].tolist(), starts.tolist(), ends.tolist(), strict=True)
            return [_plain(texts[review], start, end) for review, start, end in spans]

        starts = chosen[["term_start", "phrase_start"]].replace(ABSENT, np.iinfo(np.int32).max)
        ends = chosen[["term_end", "phrase_end"]]
        columns = {
            "hash": chosen["hash"].to_numpy(),
            "review": chosen["owner"].to_numpy(),
            "polarity": chosen["polarity"].to_numpy(),
            "language": reviews.languages()[chosen["review"]],
            "text": words(chosen["start"], chosen["end"]),
            "term": words(chosen["term_start"], chosen["term_end"]),
            "phrase": words(chosen["phrase_start"], chosen["phrase_end"]),
            "core": words(starts.min(axis=1), ends.max(axis=1)),
            "wording": wordings(texts, chosen),
            "vector": vectors.take(chosen.index.to_numpy()).to_pylist(),
        }
        return cls(pd.DataFrame(columns))

    def __len__(self) -> int:
        return len(self.table)

    def __add__(self, other: "ClauseSample") -> "ClauseSample":
        if not len(self) or not len(other):
            return self if len(self) else other
        return ClauseSample(_lowest(pd.concat([self.table, other.table], ignore_index=True)))

    def of_polarity(self, polarity: int) -> tuple[pd.DataFrame, NDArray[np.float32]]:
        """Return the clauses that have one polarity, and their vectors as a matrix."""
        table = self.table[self.table["polarity"] == polarity].reset_index(drop=True)
        return table, decode_vectors(pa.chunked_array([table["vector"].tolist()], pa.binary()))


def wordings(texts: Sequence[str], clauses: pd.DataFrame) -> list[str]:
    """Return each clause followed by its term and its phrase, whose words so count twice."""
    spans = ["review", "start", "end", "term_start", "term_end", "phrase_start", "phrase_end"]
    found = []
    for review, start, end, *marks in clauses[spans].to_numpy().tolist():
        text = texts[review]
        clause = text[start : min(end, start + _LONGEST_CLAUSE)]
        wording = f"{clause} {text[marks[0] : marks[1]]} {text[marks[2] : marks[3]]}"
        found.append(strip_markup(wording).text)
    return found


def _lowest(clauses: pd.DataFrame) -> pd.DataFrame:
    return clauses.sort_values("hash", kind="stable").groupby("polarity").head(SAMPLE_SIZE)


def _plain(text: str, start: int, end: int) -> str:
    if end == ABSENT:
        return ""
    return " ".join(strip_markup(text[start : min(end, start + _LONGEST_CLAUSE)]).text.split())
