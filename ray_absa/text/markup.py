"""Hide HTML tags, entities and links from the model, and keep the way back to the original."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

_BLOCK_TAGS = "br|p|div|li|ul|ol|tr|td|th|table|tbody|hr|h[1-6]|blockquote|pre|html|body"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|img|input|small|big|sup|sub|code|mark|strike|center"
# Only known tags with real attributes count, so that "<3" and "<a bit small>" stay text.
_TAG_END = r"(?:\s+[\w-]+\s*=[^<>]{0,2000})?\s*/?>"
_MARKUP = re.compile(
    rf"(?P<block></?(?:{_BLOCK_TAGS}){_TAG_END}|&lt;br\s?/?&gt;)"
    rf"|(?P<inline></?(?:{_INLINE_TAGS}){_TAG_END})"
    r"|(?P<link>https?://[^\s<>]*[^\s<>.,!?)]|\[\[VIDEOID:\w+\]\])"
    r"|&(?:amp;){0,3}(?P<entity>#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});",
    re.IGNORECASE,
)
_REPLACEMENTS = {"block": "\n", "inline": "", "link": " "}


@dataclass(frozen=True, slots=True)
class PlainText:
    """Text without markup. Character i stands for `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """Return the span of the original for a span of the plain text."""
        return self.starts[start], self.ends[end - 1]

    def from_original(self, start: int, end: int) -> tuple[int, int]:
        """Return the span of the plain text for a span of the original."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


def may_have_markup(text: str) -> bool:
    """Return False for most texts that have no markup, and quickly."""
    return "<" in text or "&" in text or "://" in text or "[[" in text


def without_markup(text: str) -> str:
    """Return what `strip_markup` does, where no way back is needed."""
    return strip_markup(text).text if may_have_markup(text) else text


def strip_markup(original: str) -> PlainText:
    """Return the text without its HTML tags and links, and with its entities decoded."""
    if not may_have_markup(original):
        return PlainText(original, range(len(original)), range(1, len(original) + 1))

    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []

    def keep(start: int, end: int) -> None:
        pieces.append(original[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    position = 0
    for match in _MARKUP.finditer(original):
        if match["entity"]:
            replacement = html.unescape(f"&{match['entity']};")
            if len(replacement) > 2:  # not an entity after all, as in "R&D;"
                continue
        else:
            replacement = _REPLACEMENTS[str(match.lastgroup)]
        keep(position, match.start())
        pieces.append(replacement)
        starts.extend([match.start()] * len(replacement))
        ends.extend([match.end()] * len(replacement))
        position = match.end()
    keep(position, len(original))
    return PlainText("".join(pieces), starts, ends)
