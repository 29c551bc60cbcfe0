"""The four public lexicons in their own formats, and their union as in the ATLX paper."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

from ray_absa.datasets.catalog import public_path
from ray_absa.errors import InputError
from ray_absa.lexicon.files import read_lexicon
from ray_absa.lexicon.table import GENERIC, NEGATORS, Lexicon
from ray_absa.readers.lines import numbered_lines

Polarities = dict[str, float]

_VALUES = {"negative": -1.0, "weakneg": -0.5, "neutral": 0.0, "both": 0.0, "positive": 1.0}
# Section 4.1.2 of the paper: words that MPQA wrongly calls negative.
_REMOVED = ("bar", "try", "too")


def read_mpqa(path: Path) -> Polarities:
    """Return each word's polarity, from -1 to 1, in MPQA's subjectivity clues."""
    entries = []
    for number, line in numbered_lines(path):
        fields = dict(field.partition("=")[::2] for field in line.split())
        if "word1" not in fields or fields.get("priorpolarity") not in _VALUES:
            raise InputError(f"{path}, line {number}: expected word1= and priorpolarity=.")
        entries.append((fields["word1"], _VALUES[fields["priorpolarity"]]))
    return _one_value_each(entries)


def read_opener(path: Path) -> Polarities:
    """Return each word's polarity, from -1 to 1, in OpeNER's XML."""
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error
    entries = []
    for number, entry in enumerate(root.iter("LexicalEntry"), 1):
        lemma, sentiment = entry.find("Lemma[@writtenForm]"), entry.find("Sense/Sentiment")
        if lemma is None or sentiment is None or sentiment.get("polarity") not in _VALUES:
            raise InputError(f"{path}, entry {number}: expected a Lemma and a Sentiment polarity.")
        entries.append((lemma.attrib["writtenForm"], _VALUES[sentiment.attrib["polarity"]]))
    return _one_value_each(entries)


def read_opinion_lexicon(positive: Path, negative: Path) -> Polarities:
    """Return 1 or -1 for each word of Hu and Liu's two lists."""
    return _one_value_each(
        (line, value)
        for path, value in ((positive, 1.0), (negative, -1.0))
        for _, line in numbered_lines(path)
        if not line.startswith(";")
    )


def read_vader(path: Path) -> Polarities:
    """Return each word's rating in VADER's file, scaled to lie from -1 to 1."""
    entries = []
    for number, line in numbered_lines(path):
        try:
            word, value = line.split("\t")[:2]
            entries.append((word, float(value)))
        except ValueError:
            raise InputError(f"{path}, line {number}: expected a word, tab and number.") from None
    largest = max((abs(value) for _, value in entries), default=0) or 1
    return _one_value_each((word, value / largest) for word, value in entries)


def packaged_vader() -> Lexicon:
    """VADER (MIT) from the vaderSentiment package: the default lexicon of a new model."""
    return merge({"vader": read_vader(Path(str(files("vaderSentiment") / "vader_lexicon.txt")))})


def named_lexicon(name: str | None, categories: Collection[str] | None = None) -> Lexicon:
    """A spec's lexicon: a file, "merged" for all four from the data folder, or by default VADER."""
    if name is None:
        return packaged_vader()
    return merge_files() if name == "merged" else read_lexicon(name, categories)


def merge_files(
    mpqa: Path | None = None,
    opener: Path | None = None,
    opinion_lexicon: tuple[Path, Path] | None = None,
    vader: Path | None = None,
) -> Lexicon:
    """Merge the files that are named or, if none is, all four lexicons from the data folder."""
    if not (mpqa or opener or opinion_lexicon or vader):
        mpqa, opener, vader = (public_path(name, "lexicon") for name in ("mpqa", "opener", "vader"))
        positive, negative = (public_path("opinion-lexicon", s) for s in ("positive", "negative"))
        opinion_lexicon = (positive, negative)
    sources = {
        "mpqa": mpqa and read_mpqa(mpqa),
        "opener": opener and read_opener(opener),
        "opinion_lexicon": opinion_lexicon and read_opinion_lexicon(*opinion_lexicon),
        "vader": vader and read_vader(vader),
    }
    if empty := [name for name, words in sources.items() if words == {}]:
        raise InputError(f"The {empty[0]} file holds no words.")
    return merge({name: words for name, words in sources.items() if words})


def merge(sources: Mapping[str, Polarities]) -> Lexicon:
    """Return a lexicon with a column a source. One that lacks a word takes the others' mean."""
    entries = {}
    for word in set().union(*sources.values()).difference(_REMOVED):
        mean = fmean(source[word] for source in sources.values() if word in source)
        entries[word, GENERIC] = tuple(source.get(word, mean) for source in sources.values())
    entries.update({(word, GENERIC): (-1.0,) * len(sources) for word in NEGATORS})
    return Lexicon(tuple(sources), entries)


def _one_value_each(entries: Iterable[tuple[str, float]]) -> Polarities:
    """A word listed several times, say once per part of speech, gets its mean."""
    values = defaultdict(list)
    for word, value in entries:
        values[word.lower()].append(value)
    return {word: fmean(found) for word, found in values.items()}
