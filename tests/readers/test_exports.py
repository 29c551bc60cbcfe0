"""Ordinary exports, with no options."""

import bz2
import io
import json
import lzma
import zipfile

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from ray_absa import InputError
from ray_absa.readers import columns
from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files

GOOD, BAD = "The strap is lovely.", "The clasp broke at once."
FRAME = pd.DataFrame({"review": [GOOD, BAD], "stars": [5, 1]})
RECORDS = FRAME.to_dict("records")
PRODUCTS = [{"id": 7, "title": "A watch of steel", "reviews": each} for each in (RECORDS, [])]
LINES = f"{GOOD}\n{BAD}\n".encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


FORMS = {
    "fast.txt.bz2": bz2.compress(LINES, 1),
    "a.txt.xz": lzma.compress(LINES),
    "kaggle.zip": zipped({"r.csv": FRAME.to_csv(), "__MACOSX/._r.csv": "\0", "README.txt": "Hi"}),
    "several.zip": zipped({"a/1.parquet": FRAME[:1].to_parquet(), "a/2.txt": BAD}),
    "strings.json": json.dumps({"count": 2, "reviews": [GOOD, BAD]}, indent=4),
    "strings-on-one-line.json": json.dumps({"reviews": [GOOD, BAD]}),
    "scrapy.json": json.dumps([{"content": [GOOD]}, {"content": [BAD]}], indent=1),
    "columns-of-lists.json": json.dumps(FRAME.to_dict("list")),
    "other-names.json": json.dumps({"n": 2, "data": [{"said": GOOD}, {"said": BAD}]}),
    **{
        f"pandas-{orient}-{indent}.json": FRAME.to_json(orient=orient, indent=indent)
        for orient in ("columns", "index", "split", "table", "records")
        for indent in (0, 2)
    },
    **{
        f"series-{orient}-{indent}.json": FRAME["review"].to_json(orient=orient, indent=indent)
        for orient in ("index", "split", "table", "records")
        for indent in (0, 2)
    },
    "series-by-id.json": json.dumps({"r1": GOOD, "r2": BAD}),
    "nested.json": json.dumps({"data": {"reviews": RECORDS}}),
    "nested-strings.json": json.dumps({"ok": True, "data": {"n": 2, "items": [GOOD, BAD]}}),
    "nested-deeper.json": json.dumps({"n": 2, "a": {"b": {"hits": RECORDS}}, "c": {}}, indent=2),
    "products.json": json.dumps({"products": PRODUCTS}),
    "products.jsonl": "\n".join(map(json.dumps, PRODUCTS)),
    "by-id-with-replies.json": json.dumps(
        {"a": {"text": GOOD, "replies": [{"text": "Thanks"}]}, "b": {"text": BAD}}
    ),
    "header.txt": f"review\n{GOOD}\n{BAD}\n",
    "other-header.txt": f'\n"Customer Remarks"\n"{GOOD}"\n"{BAD}"\n',
    "name-and-question.csv": f"Name,How was it?\nAnn,{GOOD}\nBo,{BAD}\n",
    "qualtrics.csv": (
        "StartDate,ResponseId,Q1\nStart Date,Response ID,How did you like the watch?\n"
        '"{""ImportId"":""startDate""}","{""ImportId"":""_recordId""}","{""ImportId"":""Q""}"\n'
        f"2024-03-15,R_1,{GOOD}\n2024-03-16,R_2,{BAD}\n"
    ),
    "surveymonkey.csv": f"Respondent ID,Tell us more.\n,Open-Ended Response\n1,{GOOD}\n2,{BAD}\n",
    "forms.csv": f"Timestamp,How was it?\n3/14/2024 10:00:00,{GOOD}\n3/15/2024 9:00:00,{BAD}\n",
    "prose.csv": f"Name,Remarks\nAnn Lee Smith,{GOOD}\nBo Tan,{BAD}\n",
    "numeric-review.csv": f"id,review,details\n1,5,{GOOD}\n2,1,{BAD}\n",
    "label-review.csv": f"review,details\npositive,{GOOD}\npositive,{BAD}\n",
    "numeric-feedback.tsv": f"verified_reviews\tfeedback\n{GOOD}\t1\n{BAD}\t0\n",
    "name-in-a-row.csv": f"id,opinion,type\n1,{GOOD},rating\n2,{BAD},review\n",
    "name-in-a-narrow-row.csv": f"opinion,type\n{GOOD},review\n{BAD},comment\n",
    "labelled.txt": f"{GOOD}\t1\n{BAD}\t0\n",
    "labelled-in-words.txt": f"good\t{GOOD}\nbad\t{BAD}\n",
    "no-header.csv": f"5,{GOOD}\n1,{BAD}\n",
    "joined.csv": f"id,text\n1,{GOOD}\n\ufeffid,text\n2,{BAD}\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_the_form_gives_its_two_reviews(texts, name):
    assert texts(name, FORMS[name]) == [GOOD, BAD]


@pytest.mark.parametrize("name, header", [("a.txt", ""), ("a.csv", "review\n")])
@pytest.mark.parametrize("position", [0, 1])
def test_a_review_with_a_column_name_in_it_is_no_header(texts, name, header, position):
    lines = ["Nice view", "Slow post, cold tea, rude staff", "Fine strap"]
    lines.insert(position, "Great food, content, will return")
    assert texts(name, header + "\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{GOOD}\n{BAD}\n", "none of its usual names. If the first row is a review, add a header"),
        (f"ann,{GOOD}\nbo,{BAD}\n", "none of its usual names"),
        ("id,review\n1,5\n2,1\n", "is in no column"),
        (
            f"id,What was it that you liked most about the watch?,Why?\n1,{GOOD},{BAD}\n",
            r"could be in 'What was it that you liked most about the watch\?' or 'Why\?'",
        ),
    ],
)
def test_text_that_is_in_doubt_is_refused_with_whole_names(texts, content, message):
    with pytest.raises(InputError, match=message):
        texts("a.csv", content)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Title,Review Text\nPoor clasp,Bought in May.\nLovely strap,\nIt is...,It is fine.\n",
            ["Poor clasp\n\nBought in May.", "Lovely strap", "It is fine."],
        ),
        (
            "headline,cons,pros,likes\nMixed,Long hours,Kind people,3\n,N/A,Good pay,0\n",
            ["Mixed\n\nPros: Kind people\nCons: Long hours", "Pros: Good pay"],
        ),
        (
            "Negative_Review;Positive_Review\nNo Negative; Big bed\nThin walls;No Positive\n",
            ["Pros: Big bed", "Cons: Thin walls"],
        ),
        ("id,liked,disliked\n1,The view,The noise\n", ["Pros: The view\nCons: The noise"]),
        (
            "title,text\n" + "".join(f"Steel Watch,Review {n}\n" for n in range(12)),
            [f"Review {n}" for n in range(12)],
        ),
    ],
    ids=["title", "pros and cons", "positive and negative", "liked", "a product's title"],
)
def test_several_text_columns_are_joined(texts, content, expected):
    assert texts("a.csv", content) == expected


@pytest.mark.parametrize(
    "first",
    ["Why is it so slow?", "Worth it?", "Tiny text", "No response", "Great detail", "Note."],
)
def test_a_first_review_is_never_taken_for_a_header(texts, workbook, first):
    reviews = [first, GOOD, BAD]
    assert texts("a.txt", "\n".join(reviews)) == reviews
    assert texts("a.txt", f"{first}\tmixed\n{GOOD}\tgood\n{BAD}\tbad\n") == reviews
    for name, content in (
        ("a.csv", "\n".join(reviews)),
        ("a.csv", f"ann,{first}\nbo,{GOOD}\ncy,{BAD}\n"),
        ("a.csv", f"N/A,{first}\n5,{GOOD}\n1,{BAD}\n"),
        ("a.csv", f"anonymous,{GOOD}\nuser7,{first}\nuser8,{BAD}\n"),
        ("a.xlsx", workbook([review] for review in reviews)),
    ):
        with pytest.raises(InputError, match="If the first row is a review"):
            texts(name, content)


@pytest.mark.parametrize("early", ["", "ok"])
def test_a_column_that_starts_blank_may_hold_the_reviews(texts, monkeypatch, early):
    def table(cell, late):
        rows = [f"0,{cell},{early}\n", f"1,{cell},\n" * 300, f"2,{cell},{late}\n" * 5]
        return "".join(["n,about,verbatim\n", *rows])

    about = "A watch with a steel strap"
    with pytest.raises(InputError, match="could be in about or verbatim"):
        texts("a.csv", table(about, GOOD))
    assert texts("a.csv", table("watch", GOOD))[-1] == GOOD
    assert texts("a.csv", table(about, "yes"))[-1] == about
    if not early:
        monkeypatch.setattr(columns, "_MOST_SEARCHED_ROWS", 50)
        with pytest.raises(InputError, match="could be in about or verbatim"):
            texts("a.csv", table(about, GOOD))


def test_the_reviews_of_a_product_keep_its_fields_but_not_as_their_own(read, write):
    reviews = read(write("a.json", json.dumps(PRODUCTS)), keep=("parent_title", "stars"))
    assert [(review.id, *review.kept) for review in reviews] == [
        (None, "A watch of steel", 5),
        (None, "A watch of steel", 1),
    ]


def test_named_text_columns_are_the_only_ones_read(texts):
    content = "title,text,cons,pros\nMixed,It is a job.,Long hours,Good pay\n"
    assert texts("a.csv", content, text=("text",)) == ["It is a job."]
    assert texts("a.csv", content, text=("pros", "cons")) == ["Pros: Good pay\nCons: Long hours"]


def test_an_array_of_rows_does_not_pass_its_labels_off_as_reviews(texts):
    with pytest.raises(InputError, match="not a JSON object"):
        texts("a.json", json.dumps([[GOOD, "positive"], [BAD, "negative"]]))


def test_a_table_of_products_beside_the_reviews_is_refused(read, write, tmp_path):
    write("reviews.csv", f"sku,text\n1,{GOOD}\n")
    write("products.csv", "sku,description\n1,A watch with a steel strap\n")
    with pytest.raises(InputError, match=r"products\.csv has no column with a usual name"):
        read(tmp_path)


def test_a_survey_workbook_and_a_hidden_sheet(texts, workbook):
    def hide_a_draft(book):
        sheet = book.create_sheet("draft")
        sheet.append(["text"])
        sheet.append(["An old review"])
        sheet.sheet_state = "hidden"

    rows = [["StartDate", "ResponseId", "Q1"], ["Start Date", "Response ID", "How was it?"]]
    rows += [["2024-03-15", "R_1", GOOD], ["2024-03-16", "R_2", BAD]]
    assert texts("a.xlsx", workbook(rows, hide_a_draft)) == [GOOD, BAD]


def test_a_date_that_python_cannot_hold_stops_nothing(read, tmp_path):
    expires = pa.array([2**31 - 1, 0], pa.date32())
    parquet.write_table(pa.table({"text": [GOOD, BAD], "date": expires}), tmp_path / "a.parquet")
    assert [review.text for review in read(tmp_path / "a.parquet")] == [GOOD, BAD]


def test_hive_partitions_are_columns(read, write, tmp_path):
    for shop, text in (("New%20York", GOOD), ("__HIVE_DEFAULT_PARTITION__", BAD)):
        write(f"in/shop={shop}/part-0.csv", f"text\n{text}\n")
    assert [r.kept for r in read(tmp_path / "in", keep=("shop",))] == [["New York"], [None]]


@pytest.mark.parametrize(
    ("names", "cells", "found"),
    [
        ("Review_Date,star rating", "7/31/2017,4.0 out of 5", ("Review_Date", "star rating")),
        ("Time,Score", "1348790400,5", ("Time", "Score")),
        ("time,score", "10:30,1520", (None, None)),
    ],
)
def test_dates_and_ratings_are_found_by_name_and_look(write, names, cells, found):
    path = write("a.csv", f"text,{names}\n{GOOD},{cells}\n")
    (source,) = plan_sources(find_files([path]), Columns())
    assert (source.columns.date, source.columns.rating) == found


def test_only_an_exact_repeat_of_the_header_is_skipped(texts):
    assert texts("a.csv", "text,\nNice texture,\ntext,\n") == ["Nice texture"]


@pytest.mark.parametrize(
    "document, record",
    [
        (lambda rows: {"data": rows, "meta": {}}, lambda **row: {"id": 7, "attributes": row}),
        (lambda rows: {"data": {"shop": {"edges": rows}}}, lambda **row: {"node": row}),
        (lambda rows: {"hits": {"hits": rows}}, lambda **row: {"_id": 7, "_source": row}),
        (list, lambda **row: {"id": 7, "review": row}),
        (
            lambda rows: {"reviews": rows},
            lambda text, rating: {"rating": rating, "text": {"text": text, "languageCode": "en"}},
        ),
        (
            lambda rows: {"feed": {"entry": rows}},
            lambda text, rating: {"im:rating": {"label": rating}, "content": {"label": text}},
        ),
    ],
)
def test_a_review_inside_an_object_of_its_record(write, document, record):
    rows = [record(text=GOOD, rating=5), record(text=BAD, rating=1)]
    (source,) = plan_sources(find_files([write("a.json", json.dumps(document(rows)))]), Columns())
    assert [review.text for review in source.reviews()] == [GOOD, BAD]
    assert source.columns.rating


def test_an_owners_reply_is_not_taken_for_a_missing_review(texts):
    rows = [{"text": GOOD}, {"reply": {"text": "Thank you for the five stars."}}]
    assert texts("a.json", json.dumps(rows)) == [GOOD, None]
