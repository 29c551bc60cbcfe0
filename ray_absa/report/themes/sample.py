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
from ray_absa.text.markup import without_markup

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
    columns = clauses[spans].to_numpy(np.int64).T.copy()
    columns[2] = np.minimum(columns[2], columns[1] + _LONGEST_CLAUSE)
    rows = zip(map(texts.__getitem__, columns[0].tolist()), *columns[1:].tolist(), strict=True)
    return [without_markup(f"{t[a:b]} {t[c:d]} {t[e:f]}") for t, a, b, c, d, e, f in rows]


def _lowest(clauses: pd.DataFrame) -> pd.DataFrame:
    return clauses.sort_values("hash", kind="stable").groupby("polarity").head(SAMPLE_SIZE)


def _plain(text: str, start: int, end: int) -> str:
    if end == ABSENT:
        return ""
    return " ".join(without_markup(text[start : min(end, start + _LONGEST_CLAUSE)]).split())
