"""Make one text of a review's cells: its title and body, or its pros and cons."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ray_absa.readers.table import column_key

PROS_NAMES = (
    *("pros", "pro", "review pros", "positive", "positives", "positive review", "review positive"),
    *("liked", "likes", "advantages"),
)
CONS_NAMES = (
    *("cons", "con", "review cons", "negative", "negatives", "negative review", "review negative"),
    *("disliked", "dislikes", "disadvantages"),
)

# What sites and reviewers put under a heading when they have nothing to say.
_NOTHING = re.compile(r"\W*(no positive|no negative|none|nothing|n/?a)?\W*", re.IGNORECASE)
# The bytes of a UTF-8 character, as Latin-1 or Windows-1252 shows them.
_CONTINUATION = "[\x80-\xbf\u0152-\u02dc\u2013-\u203a\u20ac\u2122]"
_MAY_BE_GARBLED = re.compile(f"(?:[\xc2-\xdf]|[\xe0-\xf4]{_CONTINUATION}){_CONTINUATION}")


@cache
def heading(column: str) -> str | None:
    """Return "Pros" or "Cons" for a column of them, by its name, and None for any other."""
    for title, names in (("Pros", PROS_NAMES), ("Cons", CONS_NAMES)):
        if column_key(column) in map(column_key, names):
            return title
    return None


def joined_text(columns: Sequence[str], cells: Iterable[str | None]) -> str | None:
    """Return the text of a review that has `cells` in `columns`.

    Plain columns become paragraphs. Pros and cons follow, each on a line with its heading, which
    tells the model that "Long hours" is a complaint. The cell of a lone plain column is unchanged.
    """
    if len(columns) == 1 and not heading(columns[0]):
        return next(iter(cells))
    paragraphs: list[str] = []
    headed: list[str] = []
    for column, cell in zip(columns, cells, strict=True):
        if not (text := (cell or "").strip()):
            continue
        if title := heading(column):
            if not (text.isascii() and _NOTHING.fullmatch(text)):
                headed.append(f"{title}: {text}")
        elif paragraphs and _repeats(paragraphs[-1], text):
            paragraphs[-1] = text
        else:
            paragraphs.append(text)
    return "\n\n".join(filter(None, [*paragraphs, "\n".join(headed)]))


def _repeats(title: str, body: str) -> bool:
    """Some sites make a missing title from the start of the body."""
    return title == body or (title.endswith(("...", "…")) and body.startswith(title.rstrip(". …")))


def repaired(text: str) -> str:
    """Return `text` with UTF-8 that was once decoded wrongly, such as "cafÃ©", put right."""
    if text.isascii() or not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy  # slow to import, and seldom needed

    return ftfy.fix_encoding(text, fix_c1_controls=False)
