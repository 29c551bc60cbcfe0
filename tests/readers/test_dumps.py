import csv
import gzip
import io
import json
import lzma
import random

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from ray_absa import InputError
from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files

ROWS = [
    ("007", 'The café\'s "crème" was good; really, it was.\nSecond line'),
    ("1234567890123456789", "Slow – and £9 too dear"),
    ("1e3", "NA"),
]
RECORDS = [{"id": id, "text": text} for id, text in ROWS]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def read(*inputs, **columns):
    sources = plan_sources(find_files(inputs), Columns(**columns))
    return [review for source in sources for review in source.reviews()]


def pairs(*inputs, **columns):
    return [(review.id, review.error or review.text) for review in read(*inputs, **columns)]


def as_csv(rows=ROWS, header=("id", "text"), above=(), **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows([*above, header, *rows])
    return buffer.getvalue()


def as_workbook(*sheets):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def as_parquet():
    buffer = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(RECORDS), buffer)
    return buffer.getvalue()


FORMS = {
    "clean.csv": as_csv(),
    "bom.csv": as_csv().encode("utf-8-sig"),
    "utf16.csv": as_csv().encode("utf-16"),
    "utf16be.csv": as_csv().encode("utf-16-be"),
    "windows.csv": as_csv().encode("cp1252"),
    "semicolons.csv": as_csv(delimiter=";"),
    "sep.csv": "sep=;\n" + as_csv(delimiter=";"),
    "mac.csv": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title.csv": as_csv(above=[("Reviews", ""), (), ("Exported on", "Monday")]),
    "blank.csv": as_csv([(), ROWS[0], ("", ""), *ROWS[1:], ()]),
    "CASE.CSV": as_csv(header=(" Review_ID", "REVIEW TEXT ")),
    "trailing.csv": as_csv([(*row, "", "") for row in ROWS]),
    "excel.tsv": as_csv(delimiter="\t"),
    "unicode.txt": as_csv(delimiter="\t").encode("utf-16"),
    "lines.jsonl": JSON_LINES,
    "lines.json": JSON_LINES.encode("utf-8-sig"),
    "no-ending": JSON_LINES,
    "literals.json": "".join(f"{record!r}\n" for record in RECORDS),
    "array.json": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"reviews": RECORDS, "next": None, "page": {"n": 1}}, indent=2),
    "late-wrapped.json": json.dumps({"count": 3, "reviews": RECORDS}),
    "objects.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "a.jsonl.gz": gzip.compress(JSON_LINES[:50].encode()) + gzip.compress(JSON_LINES[50:].encode()),
    "gzip-in-disguise.csv": gzip.compress(as_csv().encode()),
    "a.csv.zst": pa.compress(as_csv().encode(), "zstd", asbytes=True),
    "a.parquet": as_parquet(),
    "a.xlsx": as_workbook([["Reviews"], [], ["ID", "Text"], ROWS[0], [], *ROWS[1:]], [["notes"]]),
    "sheets.xlsx": as_workbook([["id", "text"], ROWS[0]], [["id", "text"], *ROWS[1:]]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_like_a_clean_file(write, name):
    assert pairs(write(name, FORMS[name])) == ROWS


@pytest.mark.parametrize(
    ("name", "content", "id"),
    [
        ("amazon2014.json", "{'asin': 'B1', 'reviewText': 'Fine strap', 'summary': 'ok'}", None),
        ("amazon2018.json", '{"style": {"Size:": "M"}}\n{"reviewText": "Fine strap"}', None),
        ("amazon2023.jsonl", '{"title": "ok", "text": "Fine strap", "images": []}', None),
        ("amazon.tsv", 'review_id\treview_headline\treview_body\nR1\t"ok\tFine strap', "R1"),
        ("yelp.json", '{"review_id": "y", "stars": 3.0, "text": "Fine strap"}', "y"),
        ("play.csv", "reviewId,content,replyContent\np,Fine strap,Thanks", "p"),
        ("kaggle.csv", "Id,Summary,Text\n5,ok,Fine strap", "5"),
        ("numbers.jsonl", '{"id": 1.10, "text": "Fine strap"}', "1.10"),
        (
            "numbers.json",
            '[{"id": 1234567890123456789, "text": "Fine strap"}]',
            "1234567890123456789",
        ),
        ("numbers.xlsx", as_workbook([["id", "text"], [7, "Fine strap"]]), "7"),
        ("strings.json", '["Fine strap"]', None),
        ("all-spaced.csv", 'text, id\nFine strap, "007"', "007"),
        ("spaced.csv", 'id, note, text\n1, "a, b", "Fine strap"', "1"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_the_usual_dumps_need_no_options(write, name, content, id):
    titles = {"amazon2014.json": "ok\n\n", "amazon2023.jsonl": "ok\n\n", "kaggle.csv": "ok\n\n"}
    titles["amazon.tsv"] = '"ok\n\n'
    assert pairs(write(name, content))[-1] == (id, titles.get(name, "") + "Fine strap")


@pytest.mark.parametrize("rest", [', "more": [{"text": "b"}]}', '}{"reviews": []}', ", "])
def test_nothing_after_a_wrapped_array_is_lost_in_silence(write, rest):
    with pytest.raises(InputError, match=r"second list|cut short"):
        read(write("a.json", '{"n": 1, "reviews": [{"text": "a"}]' + rest))


def test_a_record_with_a_list_inside_is_one_record(write):
    record = {"id": "1", "text": "Fine strap", "replies": [{"text": "Thanks"}]}
    for indent in (None, 2):
        assert pairs(write("a.json", json.dumps(record, indent=indent))) == [("1", "Fine strap")]


def test_one_review_a_line(write):
    lines = ["Good food, text me", '"Bad\u2028tea', "[5 stars] Fine"]
    assert [r.text for r in read(write("a.txt", "\r\n\r\n".join(lines)))] == lines


def test_one_column_may_hold_unquoted_commas(write):
    assert [r.text for r in read(write("a.csv", 'review\ngood, cheap\n""\nbad\n'))] == [
        "good, cheap",
        "",
        "bad",
    ]


def test_a_late_windows_byte_is_read(write):
    content = "text\n" + "plain words here\n" * 100_000 + "café"
    assert read(write("a.csv", content.encode("cp1252")))[-1].text == "café"


def test_python_literals_are_never_run(write, tmp_path):
    call = f"{{'text': open({str(tmp_path / 'ran')!r}, 'w')}}"
    assert read(write("a.json", f"{{'text': 'ok'}}\n{call}\n"))[1].error.startswith("malformed")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.csv", "2,too,many", "3 cells"),
        ("a.csv", "2", "1 cells"),
        ("a.csv", '2,"never closed', "quote"),
        ("a.jsonl", '{"id": 2, "text": "cut', "not JSON"),
        ("a.jsonl", "[" * 100_000, "nested"),
        ("a.jsonl", "42", "not a JSON object"),
        ("a.jsonl", '{"text": [1]}', "holds a list"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_row_costs_only_itself(write, name, bad, cause):
    if name == "a.csv":
        lines = ["id,text", "1,good", bad, "3,fine", '4,"also, fine"']
    else:
        lines = ["", '{"text": "good"}', bad, '{"text": "fine"}', '{"Text": "also, fine"}']
    first, broken, *rest = read(write(name, "\n".join(lines)))
    assert [(r.text, r.error) for r in (first, *rest)] == [
        ("good", None),
        ("fine", None),
        ("also, fine", None),
    ]
    assert cause in broken.error and "line 3" in broken.error and broken.text


def test_stray_quotes_in_tsv_swallow_no_rows(write):
    texts = ['"Opens only', "plain", 'a screen of 15"', '"Best" ever']
    content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [review.text for review in read(write("a.tsv", content))] == texts


def test_half_an_emoji_keeps_its_place(write):
    assert read(write("a.jsonl", '{"text": "ok \\ud83d tea"}'))[0].text == "ok \ufffd tea"


def test_an_array_larger_than_the_read_buffer(write):
    records = [{"id": n, "text": "word " * 100} for n in range(6000)]
    assert [r.id for r in read(write("a.json", json.dumps(records)))] == list(map(str, range(6000)))


@given(
    st.lists(
        st.text(st.sampled_from("ab ,;\"\n\r'é😀\u2028\x85\\"), max_size=12), min_size=1, max_size=8
    ),
    st.sampled_from([",", ";", "\t", "jsonl", "json"]),
)
def test_rows_survive_a_round_trip(tmp_path_factory, texts, form):
    rows = [(f"0{n}", text) for n, text in enumerate(texts)]
    records = [{"id": id, "text": text} for id, text in rows]
    path = tmp_path_factory.mktemp("rows") / ("a.json" if "json" in form else "a.csv")
    if form == "jsonl":
        content = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    else:
        content = json.dumps(records) if form == "json" else as_csv(rows, delimiter=form)
    path.write_bytes(content.encode())
    assert pairs(path) == rows


@given(
    st.lists(st.text(st.sampled_from("a{}[]\",:\\' 1"), min_size=1).filter(str.strip), max_size=8)
)
def test_every_json_line_gives_one_row(tmp_path_factory, lines):
    path = tmp_path_factory.mktemp("rows") / "a.jsonl"
    path.write_text("\n".join(['{"text": "ok"}', *lines, ""]))
    assert len(read(path)) == len(lines) + 1


def test_folders_and_globs(write, tmp_path):
    for name in ("b/2.csv", "a[1].csv", "README.txt", ".hidden.csv", "photo.jpg"):
        write(f"in/{name}", f"text\n{name}")
    assert [r.text for r in read(tmp_path / "in", tmp_path / "in/a[1].csv")] == [
        "a[1].csv",
        "b/2.csv",
    ]
    assert [r.text for r in read(tmp_path / "in/*/*.csv")] == ["b/2.csv"]


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", "text,body\na,b", {}, "text or body.*--text-column"),
        ("a.csv", "sku;words\na;b", {}, "--text-column.*sku, words"),
        ("a.csv", "text\na", {"id": "key"}, "'key' for --id-column.*text"),
        ("a.csv", "", {}, "no reviews"),
        ("a.json", "<html>", {}, "not JSON"),
        ("a.json", '[{"text": "a"}, {"text": "b"}', {}, "cut short"),
        ("a.jsonl.gz", gzip.compress(JSON_LINES.encode())[:-20], {}, "cut short"),
        ("a.csv.zst", FORMS["a.csv.zst"][:-9], {}, "cut short"),
        ("a.parquet", as_parquet()[:-9], {}, "damaged"),
        ("a.xlsx", "text\na", {}, "not a readable workbook"),
        ("a.dat", FORMS["a.xlsx"], {}, "not text"),
        ("a.txt", random.Random(0).randbytes(90), {}, "not text"),
        ("a.zip", FORMS["a.xlsx"], {}, "no file of reviews"),
        ("a.zip", FORMS["a.xlsx"][:-30], {}, "not a zip file"),
        ("a.csv.xz", lzma.compress(as_csv().encode())[:-20], {}, "cut short"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_unusable_file_is_refused_with_the_cause(write, name, content, columns, message):
    with pytest.raises(InputError, match=message):
        read(write(name, content), **columns)


def test_the_real_dumps(real_data):
    counts = {
        path.name: [review.error for review in read(path)].count(None)
        for path in (real_data / "dumps").iterdir()
        if "metadata" not in path.name
    }
    assert sorted(counts.values()) == [13, 100, 100, 182, 200, 200, 200, 200, 200]
