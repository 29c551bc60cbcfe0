"""Stray quotes, ragged rows and cut ends: no line is lost in silence."""

import csv
import io
import json
import random
import re

import pytest

from ray_absa import InputError


@pytest.mark.parametrize("ids", [True, False], ids=["numbered", "all text"])
@pytest.mark.parametrize("distance", [1, 2, 60])
def test_two_stray_quotes_do_not_join_the_rows_between_them(texts, distance, ids):
    reviews = [f"The strap is fine w{n}" for n in range(70)]
    reviews[3], reviews[3 + distance] = '"Best watch ever', 'The face is 2"'
    rows = (f"{n if ids else 'ann'},{text},north\n" for n, text in enumerate(reviews))
    found = texts("a.csv", "who,text,shop\n" + "".join(rows))
    assert found[:3] + found[4:] == reviews[:3] + reviews[4:]
    assert found[3] == "malformed: a quote is opened and not closed (line 5)"


def test_stray_quotes_in_a_middle_column_of_tsv_are_text(texts):
    reviews = ['"Best watch ever', "Fine strap", 'The face is 2"', "Poor clasp"]
    rows = (f"{n}\t{text}\t5\n\n" for n, text in enumerate(reviews))
    assert texts("a.tsv", "id\ttext\tstars\n" + "".join(rows)) == reviews


@pytest.mark.parametrize("between, last", [(0, 'The face is 2"'), (9, 'I would say never"')])
def test_stray_quotes_in_one_column_are_refused_with_their_lines(texts, between, last):
    lines = ["text", "Fine", '"Best watch ever', *["Fine strap"] * between, last, ""]
    with pytest.raises(InputError, match=f"line 3: a quote .* closes on line {4 + between}"):
        texts("a.csv", "\n".join(lines))


@pytest.mark.parametrize("header", [["text"], ["id", "text"], ["id", "text", "stars"]], ids=len)
def test_real_reviews_of_several_lines_stay_whole(texts, header):
    reviews = ["Good, but\nslow, sadly", "Cheap, too", "\n".join(["Nice, yes"] * 9), "a,b\nc,d"]
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, header, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({"id": n, "text": text, "stars": 4} for n, text in enumerate(reviews))
    assert texts("a.csv", buffer.getvalue()) == reviews


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_writer_that_quotes_is_trusted_with_lines_that_look_like_rows(texts, delimiter):
    reviews = ['A "fine" game', f"Good sound\n8{delimiter}5/10", f"Hi{delimiter}\nwell done"]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([("id", "text"), *enumerate(reviews)])
    assert texts("a.csv", buffer.getvalue()) == reviews


def test_a_long_run_of_rows_is_found_even_where_the_writer_quotes(texts):
    rows = ['0,"Fine, yes"', '1,"Best ever', *(f"{n},Fine" for n in range(2, 9)), '9,It is 2"']
    assert len(texts("a.csv", "\n".join(["id,text", *rows]))) == 10


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"Fine strap"\n2,"The clasp bro'),
        ("a.csv", 'id,text\n1,"Fine strap"\n2,"The clasp\nbroke, and\n'),
        ("a.csv", "id,text,stars\n1,Fine strap,5\n2,The clasp bro"),
        ("a.csv", 'text\n"Fine, strap"\n"The clasp\nbro'),
        ("a.tsv", "id\ttext\tstars\n1\tFine strap\t5\n2\tThe cla"),
        ("a.jsonl", '{"text": "Fine strap"}\n\n{"text": "The clasp bro'),
        ("a.jsonl", '{"text": "Fine strap"}\n\n{'),
    ],
)
def test_a_file_that_ends_inside_a_row_is_refused(texts, name, content):
    with pytest.raises(InputError, match="line 3: the file is cut short"):
        texts(name, content)


def damaged_file(draw):
    """A file's name and content, and the text of each line that was left intact."""
    form = draw.choice(["plain", "plain", "quoted", "tsv", "jsonl"])
    header = draw.choice([["id", "text"], ["id", "text", "stars"], ["text", "shop"]])
    delimiter = "\t" if form == "tsv" else ","
    lines, intact = [] if form == "jsonl" else [delimiter.join(header)], []
    for n in range(draw.randint(5, 40)):
        text = f"The strap w{n}w is {draw.choice(['fine', 'poor', 'far too long'])}"
        harm = draw.choice([*["none"] * 7, "open", "close", "inside", "ragged"]) if n else "none"
        written = {"open": f'"{text}', "close": f'{text} 2"', "inside": f'a "{text}'}.get(
            harm, text
        )
        cells = {"id": str(n), "text": written, "stars": "4", "shop": "north"}
        if form in ("quoted", "jsonl"):
            cells["text"] = f'"{written}"'
        row = [cells[name] for name in header]
        if harm == "ragged":
            row = draw.choice([[*row, "more"], [cells["text"]]])
        if form == "jsonl":
            lines.append(f'{{"id": {n}, "text": {cells["text"]}{"," * (harm == "ragged")}}}')
        else:
            lines.append(delimiter.join(row))
        if harm == "none":
            intact.append(text)
    content = "\n".join(lines) + "\n"
    if draw.random() < 0.3:
        content = content[: -draw.randint(2, 30)]
        intact = [text for text in intact if text in content.rpartition("\n")[0]]
    return {"tsv": "a.tsv", "jsonl": "a.jsonl"}.get(form, "a.csv"), content, intact


def test_every_line_is_in_a_row_or_an_error_row_or_a_refusal(read, write):
    refusals = 0
    for seed in range(1000):
        name, content, intact = damaged_file(random.Random(seed))
        while True:
            try:
                rows = read(write(name, content))
                break
            except InputError as error:
                # Only a damaged end is refused. Without it, the file must be read.
                line = int(re.search(r"line (\d+): the file is cut short", str(error))[1])
                lines = content.splitlines(keepends=True)
                assert not any(text in "".join(lines[line - 1 :]) for text in intact), seed
                content = "".join(lines[: line - 1])
                refusals += 1
        marks = [re.findall(r"w\d+w", row.text or "") for row in rows]
        assert sum(marks, []) == re.findall(r"w\d+w", content), seed  # noqa: RUF017
        # No good row holds two lines, and every intact line is a good row.
        assert all(len(m) <= 1 for m, row in zip(marks, rows, strict=True) if not row.error), seed
        good = {row.text for row in rows if not row.error}
        assert good >= {text for text in intact if text in content}, seed
    assert 100 < refusals < 300


def test_a_text_key_that_first_comes_late_is_read(texts):
    early, late = '{"text": "Fine strap"}\n' * 2100, '{"reviewText": "Poor clasp"}\n{"stars": 5}\n'
    assert texts("a.jsonl", early + late)[-3:] == ["Fine strap", "Poor clasp", None]
    assert texts("a.jsonl", early[-46:] + late) == ["Fine strap", "Fine strap", "Poor clasp", ""]


def test_text_under_an_unknown_late_key_is_an_error_that_names_it(texts):
    content = '{"text": "Fine strap"}\n' * 2100 + '{"said": "The clasp is poor"}\n'
    assert "under 'said', not 'text' (line 2101)" in texts("a.jsonl", content)[-1]


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
def test_text_that_was_decoded_wrongly_is_repaired(texts, encoding):
    reviews = ["The café didn’t open", "Звук хороший, игра тоже", "Naïve – and £9"]
    garbled = [review.encode().decode(encoding) for review in reviews]
    lines = (json.dumps({"text": text}) for text in (*garbled, *reviews))
    assert texts("a.jsonl", "\n".join(lines)) == reviews * 2


def test_a_far_cell_in_a_workbook_is_refused_before_it_is_loaded(texts, workbook):
    def far(cell):
        return workbook([["text"], ["Fine strap"]], lambda book: book.active.cell(*cell, "x"))

    with pytest.raises(InputError, match="column XFD and row 9,000"):
        texts("a.xlsx", far((9000, 16384)))
    assert texts("a.xlsx", far((200, 30)))[0] == "Fine strap"


def test_a_header_that_comes_again_in_another_order_is_refused(texts):
    content = "id,text\n1,Good tea\nid,text\n2,Cold tea\n"
    assert texts("a.csv", content) == ["Good tea", "Cold tea"]
    with pytest.raises(InputError, match="line 5: the header comes again"):
        texts("b.csv", content + "text,id\nWeak tea,3\n")
