"""Words to token ids. Reviews repeat their words, so each is tokenised once and remembered."""

import unicodedata
from collections.abc import Sequence

from tokenizers import Tokenizer

from ray_absa.text.rules import lower

MAX_TOKENS_PER_WORD = 12
_MAX_WORD_CHARACTERS = 64
_MAX_REMEMBERED_WORDS = 200_000
_EMOJI_WORDS = 5
_LONGEST_ACRONYM = 2
# Unicode's names call the red heart "heavy black heart", and the gold star "white medium star".
_FILLERS = frozenset(["with", "and", "of", "sign", "symbol", "heavy", "black", "medium", "face"])
_PLAIN_PUNCTUATION = str.maketrans("’‘`´“”–—", "''''\"\"--")


def normal_form(word: str) -> str:
    """Return the form in which a word is looked up in a lexicon."""
    if word.isascii():
        return word.strip().lower().replace("`", "'")
    return lower(unicodedata.normalize("NFC", word).strip().translate(_PLAIN_PUNCTUATION))


def _emoji_name(word: str) -> str | None:
    symbol = word.lstrip()[:1]
    if not symbol or unicodedata.category(symbol) != "So":
        return None
    name = [part for part in unicodedata.name(symbol, "").lower().split() if part not in _FILLERS]
    return " " + " ".join(["*", *name[:_EMOJI_WORDS]])


class WordTokenizer:
    """Tokenises words one at a time, so that every token belongs to one word."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        unknown_id: int,
        reads_emoji: bool = False,
        lowers_capitals: bool = False,
    ) -> None:
        """With `reads_emoji`, a symbol is read as "*" and its name, as in "* thumbs up".

        With `lowers_capitals`, "AWFUL" is read as "awful", which a cased vocabulary has whole.
        """
        self._reads_emoji, self._lowers_capitals = reads_emoji, lowers_capitals
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._unknown_id = unknown_id
        self._remembered: dict[str, list[int]] = {}

    def __call__(self, words: Sequence[str]) -> list[list[int]]:
        """Return the token ids of each word. Only the empty word has none."""
        if len(self._remembered) > _MAX_REMEMBERED_WORDS:
            self._remembered = {}
        known = self._remembered
        return [known.get(word) or self._tokenise(word) for word in words]

    def _tokenise(self, word: str) -> list[int]:
        if not word:
            return []
        plain = word[:_MAX_WORD_CHARACTERS].translate(_PLAIN_PUNCTUATION)
        if self._reads_emoji and not plain.isascii():
            plain = _emoji_name(plain) or plain
        if self._lowers_capitals and plain.isupper() and len(plain.strip()) > _LONGEST_ACRONYM:
            plain = lower(plain)
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        ids = ids[:MAX_TOKENS_PER_WORD] or [self._unknown_id]
        if len(word) <= _MAX_WORD_CHARACTERS:
            self._remembered[word] = ids
        return ids
