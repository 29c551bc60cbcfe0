import csv

import pytest

from helpers import run
from ray_absa import InputError
from ray_absa.lexicon.ablations import shrunk, with_noise
from ray_absa.lexicon.files import read_corrections, read_lexicon
from ray_absa.lexicon.sources import merge_files
from ray_absa.lexicon.table import Lexicon

MPQA = """type=weaksubj word1=good priorpolarity=positive
type=weaksubj word1=bar priorpolarity=negative
type=weaksubj word1=keen pos1=adj priorpolarity=positive
type=weaksubj word1=keen pos1=verb priorpolarity=weakneg"""
OPENER = """<Lexicon><LexicalEntry><Lemma writtenForm="good"/>
<Sense><Sentiment polarity="both"/></Sense></LexicalEntry></Lexicon>"""


def test_merging_follows_the_paper(write, tmp_path):
    files = [
        *("--mpqa", write("a.tff", MPQA), "--opener", write("b.xml", OPENER)),
        *("--opinion-lexicon", write("p.txt", "; about\n\ngood"), write("n.txt", "dull")),
        *("--vader", write("v.txt", "good\t1.0\t0.3\ndull\t-2.0\t0.4")),
    ]
    assert run("lexicon", "merge", "-o", tmp_path / "m.csv", *files).returncode == 0
    assert {word: v for (word, _), v in read_lexicon(tmp_path / "m.csv").entries.items()} == {
        "good": (1, 0, 1, 0.5),
        "keen": (0.25,) * 4,
        **dict.fromkeys(["dull", "not", "n't"], (-1,) * 4),
    }
    assert "--overwrite" in run("lexicon", "merge", "-o", tmp_path / "m.csv", *files).stderr


def test_the_merge_agrees_with_the_authors_table(real_data):
    with (real_data / "lexicons/bao/lexicon_table_v2.csv").open(encoding="utf-8") as file:
        theirs = {word: list(map(float, values)) for word, *values in list(csv.reader(file))[1:]}
    ours = {word: values for (word, _), values in merge_files().entries.items()}
    assert {word.lower() for word in theirs} ^ set(ours) == {"hearts", "preferred", "skyrocketing"}
    # They divide VADER by 4, and the paper by its largest value, 3.9.
    shared = ours.keys() & theirs
    assert sum(ours[word] != pytest.approx(theirs[word], abs=0.03) for word in shared) <= 11


@pytest.mark.parametrize(
    "content",
    [
        "word,value\ncafé,0.5\nnull,-1\n",
        "word,value\ncafé,0.5\nnull,-1\n".encode("utf-16"),
        "My lexicon;\n\n Word ;VALUE\r\nCafé;0,5\r\n;\r\nnull;-1".encode("cp1252"),
    ],
)
def test_a_lexicon_as_spreadsheets_save_it(write, content):
    assert read_lexicon(write("l.csv", content)).means() == {("café", ""): 0.5, ("null", ""): -1}


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_lexicon, "word,value\na,1\nb,2", "line 3: '2' is not a number from -1 to 1"),
        (read_lexicon, "word,value\na,nan", "line 2: 'nan'"),
        (read_lexicon, "word,value\na,1\na,0", "line 3: 'a' is listed again"),
        (read_lexicon, "word,value\na,1,1", "line 2: malformed"),
        (read_lexicon, "word\na", "no column of values"),
        (read_lexicon, "", "no column 'word'"),
        (lambda path: read_lexicon(path, ["food"]), "word,aspect,v\na,fud,1", "line 2: the aspect"),
        (read_corrections, "word,polarity\nmid,meh", "line 2: the polarity is 'meh'"),
        (read_corrections, "word,polarity\nmid,neutral\nMID,negative", "line 3: 'mid' already"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(write, read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(write("l.csv", content))


def test_ablations():
    lexicon = Lexicon(("a", "b"), {(f"w{n}", ""): (n % 3 - 1.0,) * 2 for n in range(100)})
    corpus = {f"w{n}" for n in range(50)}
    small, large = (set(shrunk(lexicon, corpus, size, 1).entries) for size in (10, 20))
    assert len(small) == 10 and small < large and {word for word, _ in large} <= corpus
    noisy = with_noise(lexicon, 0.3, 1).entries
    assert sum(noisy[key] != values for key, values in lexicon.entries.items()) == 30
