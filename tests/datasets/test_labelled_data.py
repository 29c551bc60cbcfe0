import hashlib
import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from helpers import run
from ray_absa import InputError
from ray_absa.datasets.catalog import PublicFile, catalog
from ray_absa.datasets.check import check
from ray_absa.datasets.sets import read_labelled

SEMEVAL14 = """<sentences><sentence><text>Odd soup, kind staff.</text><aspectTerms>
<aspectTerm term="soup" polarity="conflict" from="4" to="8"/>
<aspectTerm term="staff" polarity="positive" from="14" to="19"/></aspectTerms><aspectCategories>
<aspectCategory category="anecdotes/miscellaneous" polarity="neutral"/>
</aspectCategories></sentence></sentences>"""
SEMEVAL15 = """<Reviews><Review><sentences><sentence><text>It is slow.</text><Opinions>
<Opinion category="LAPTOP#OPERATION_PERFORMANCE" polarity="negative"/></Opinions></sentence>
<sentence OutOfScope="TRUE"><text>My old one was fast.</text></sentence>
</sentences></Review></Reviews>"""


def labels(example):
    terms = [(example.text[t.start : t.end], t.polarity) for t in example.terms]
    return terms + [(c.name, c.polarity) for c in example.categories]


def test_semeval14_with_a_span_that_misses(write):
    file = read_labelled(write("a.xml", SEMEVAL14))
    assert labels(file.examples[0]) == [
        ("soup", None),
        ("staff", "positive"),
        ("miscellaneous", "neutral"),
    ]
    assert file.examples[0].domain == "restaurant"
    assert ["'staff' is not at 14:19" in fault for fault in file.misaligned] == [True]


def test_what_a_set_does_not_label_is_not_a_negative(write):
    labelled, skipped = read_labelled(write("a.xml.gold", SEMEVAL15)).examples
    assert labels(labelled) == [("performance", "negative")]
    assert (labelled.all_terms_marked, labelled.categories_checked) == (False, {"performance"})
    assert not skipped.categories_checked


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.seg", "tea first , then bad $T$\r\ntea\r\n-1\r\n"),
        ("a.txt", "* notes\n[t]title\ntea[-2], price[+1][u]##bad tea\n"),
        ("a.csv", "Text;Aspect;Sentiment\nbad tea;tea;Negative\n"),
        ("a.csv", "text,start,end,polarity\nbad tea,4,7,-1\n"),
        ("a.jsonl", '{"text": "bad tea", "opinions": [{"term": "tea", "polarity": "negative"}]}'),
    ],
)
def test_other_formats(write, name, content):
    (example,) = read_labelled(write(name, content)).examples
    assert labels(example) == [("tea", "negative")]
    assert example.terms[0].end == len(example.text)


def test_rows_of_one_text_need_not_be_adjacent(write):
    rows = "text,term,category,polarity\nbad tea good tea,tea,,negative\nhello,,,\n"
    rows += "bad tea good tea,tea,Drinks,positive\n"
    first, second = read_labelled(write("a.csv", rows)).examples
    assert [(t.start, t.polarity) for t in first.terms] == [(4, "negative"), (13, "positive")]
    assert (second.terms, second.categories_checked) == ((), {"drinks"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "text,term,polarity\nok tea,tea,neutral\nwow tea,tea,very good\n",
            "line 3.*'very good'",
        ),
        ("a.csv", "text,term,polarity\nok tea,cake,neutral\n", "line 2.*not in the text"),
        ("a.csv", "text,term\nok tea,tea\n", "no column 'polarity'"),
        ("a.jsonl", '{"text": "a", "opinions": []}\n{oops', "line 2.*not JSON"),
        ("a.xml", "<sentences>", "not well-formed"),
        ("a.seg", "a $T$\nb\n", "line 1"),
    ],
)
def test_bad_labels_are_refused_with_their_place(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_labelled(write(name, content))


def test_check_finds_overlap(write):
    row = "text,term,polarity\n{},tea,positive\n"
    first = write("a.csv", row.format("The tea here is really very good indeed."))
    second = write("b.csv", row.format("the tea here is really very good indeed !"))
    result = json.loads(run("data", "check", first, second, "--json").stdout)
    assert result["splits"][0]["labels"] == {"term": {"positive": 1}}
    assert [overlap["shared"] for overlap in result["overlaps"]] == [1, 1]


def test_download_verifies_its_checksum(write, tmp_path, monkeypatch):
    served = write("served/set.xml", SEMEVAL14)
    monkeypatch.setenv("RAY_ABSA_DATA", str(tmp_path / "data"))
    server = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served.parent)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/set.xml"
    good = PublicFile(
        path="a/set.xml", url=url, sha256=hashlib.sha256(served.read_bytes()).hexdigest()
    )
    try:
        for change, message in (({"sha256": "0" * 64}, "checksum"), ({"url": url + "x"}, "404")):
            with pytest.raises(InputError, match=message):
                good.model_copy(update=change).download()
        assert list((tmp_path / "data/a").iterdir()) == []
        good.download()
        with zipfile.ZipFile(served.with_name("set.zip"), "w") as archive:
            archive.writestr("inner/set.xml", SEMEVAL14)
        zipped = good.model_copy(update={"path": "b.xml", "url": url.replace(".xml", ".zip")})
        with pytest.raises(InputError, match="no item named"):
            zipped.model_copy(update={"member": "other.xml"}).download()
        zipped.model_copy(update={"member": "inner/set.xml"}).download()
        assert zipped.local_path.read_text() == SEMEVAL14
    finally:
        server.shutdown()
        server.server_close()
    good.download()  # needs no server now
    assert good.local_path.read_text() == SEMEVAL14
    good.local_path.write_text("my own edits")
    with pytest.raises(InputError, match="not the published file"):
        good.download()


def test_the_public_sets_have_their_published_counts(real_data):
    english = (n for n, each in catalog().items() if each.is_labelled and each.language == "en")
    result = check([name for name in english if not name.startswith("m-absa")])
    found = {
        split["name"]: (split["texts"], *(sum(c.values()) for c in split["labels"].values()))
        for split in result["splits"]
    }
    # FABSA is published as one file, and only some categories of the other two are read.
    fabsa = [found.pop(f"fabsa {split}") for split in ("train", "dev", "test")]
    assert [sum(counts) for counts in zip(*fabsa, strict=True)] == [10574, 18668]
    assert fabsa[2][0] == pytest.approx(10574 / 5, rel=0.05)
    partly_read = [name for name in found if name.startswith(("sentihood", "steam"))]
    assert [found.pop(name)[0] for name in partly_read] == [2977, 747, 1491, 900, 200]
    assert all(len(s["misaligned"]) < 0.01 * s["texts"] for s in result["splits"])
    assert found == {
        "semeval14-restaurants train": (3041, 3713, 3693),
        "semeval14-restaurants test": (800, 1025, 1134),
        "semeval14-laptops train": (3045, 2358),
        "semeval14-laptops test": (800, 654),
        "semeval14-restaurants-seg train": (3608, 3608),
        "semeval14-restaurants-seg test": (1120, 1120),
        "semeval14-laptops-seg train": (2328, 2328),
        "semeval14-laptops-seg test": (638, 638),
        "semeval15-restaurants train": (1315, 1654),
        "semeval15-restaurants test": (685, 845),
        "semeval15-laptops train": (1739, 1974),
        "semeval15-laptops test": (761, 949),
        "semeval16-restaurants train": (2000, 2507),
        "semeval16-restaurants test": (676, 859),
        "semeval16-laptops train": (2500, 2909),
        "semeval16-laptops test": (808, 801),
        "mams-terms train": (4297, 11186),
        "mams-terms dev": (500, 1332),
        "mams-terms test": (500, 1336),
        "mams-categories train": (3149, 7090),
        "mams-categories dev": (400, 888),
        "mams-categories test": (400, 901),
        "oats-hotels train": (9793, 11474),
        "oats-groceries train": (9200, 8260),
        "oats-courses train": (8985, 7875),
        "dmaste-electronics train": (1395, 5292),
        "dmaste-electronics dev": (200, 706),
        "dmaste-electronics test": (399, 1545),
        "dmaste-fashion train": (851, 3241),
        "dmaste-fashion dev": (121, 522),
        "dmaste-fashion test": (245, 948),
        "dmaste-beauty train": (535, 2221),
        "dmaste-beauty dev": (77, 308),
        "dmaste-beauty test": (154, 637),
        "dmaste-home train": (1050, 3852),
        "dmaste-home dev": (152, 519),
        "dmaste-home test": (301, 1087),
        "dmaste-grocery dev": (173, 681),
        "dmaste-grocery test": (353, 1281),
        "dmaste-office dev": (172, 647),
        "dmaste-office test": (351, 1291),
        "memd-restaurant train": (3622, 6027),
        "memd-restaurant dev": (510, 805),
        "memd-restaurant test": (1020, 1664),
        "memd-laptop train": (2863, 4055),
        "memd-laptop dev": (405, 560),
        "memd-laptop test": (818, 1075),
        "memd-hotel train": (2481, 4210),
        "memd-hotel dev": (349, 602),
        "memd-hotel test": (696, 1205),
        "memd-clothing train": (1674, 2445),
        "memd-clothing dev": (233, 335),
        "memd-clothing test": (466, 636),
        "aste-14res train": (1266, 2338),
        "aste-14res dev": (310, 577),
        "aste-14res test": (492, 994),
        "aste-14lap train": (906, 1460),
        "aste-14lap dev": (219, 346),
        "aste-14lap test": (328, 543),
        "acos-restaurant train": (1530, 2484),
        "acos-restaurant dev": (171, 261),
        "acos-restaurant test": (583, 916),
        "acos-laptop train": (2934, 4172),
        "acos-laptop dev": (326, 440),
        "acos-laptop test": (816, 1161),
        "phone-asqp train": (4986, 11099),
        "phone-asqp dev": (1068, 2441),
        "phone-asqp test": (1061, 2344),
        "shoes-acosi train": (906, 3862),
        "shoes-acosi dev": (116, 497),
        "shoes-acosi test": (125, 518),
        "opener-hotels train": (1744, 2884),
        "opener-hotels dev": (249, 400),
        "opener-hotels test": (499, 865),
        "hossemeval train": (4908, 21175),
        "hossemeval test": (2104, 8966),
        "twitter train": (6248, 6248),
        "twitter test": (692, 692),
    }
    overlap = {
        "of": "mams-terms test",
        "sentences": 499,
        "in": "mams-categories train",
        "shared": 294,
    }
    assert overlap in result["overlaps"]


def test_half_an_emoji_is_read_as_in_a_dump(write):
    row = {"text": "\ud83d The zip is great", "term": "zip", "polarity": "positive"}
    (example,) = read_labelled(write("half.jsonl", json.dumps(row))).examples
    assert (example.text, example.terms[0].target) == ("\ufffd The zip is great", (6, 9))


@pytest.mark.parametrize("codes", [("0", "1"), ("0.0", "1.0"), ("0", "0")])
def test_labels_that_are_only_0_and_1_are_ambiguous(write, codes):
    rows = "text,term,label\nbad tea,tea,{}\ngood tea,tea,{}\n".format(*codes)
    with pytest.raises(InputError, match="0 may mean negative or neutral"):
        read_labelled(write("a.csv", rows))
    examples = read_labelled(write("b.csv", rows + "vile tea,tea,-1\n")).examples
    assert [examples[n].terms[0].polarity for n in (0, 2)] == ["neutral", "negative"]


def test_own_labels_may_have_phrases_and_descriptions(write):
    text = "Zip looked fine. Then the zip broke and I can't return it"
    rows = f"""text,term,phrase,category,polarity,description
{text},zip,broke,build,negative,zips and seams
{text},zip,broke,lifetime,negative,
{text},,can't return it,,negative,
Nice zip,zip,,build,positive,
"""
    first, second = read_labelled(write("a.csv", rows)).examples
    assert [term.target for term in first.terms] == [(26, 29)]
    assert [(text[p.start : p.end], p.terms) for p in first.phrases] == [
        ("broke", ((26, 29),)),
        ("can't return it", ()),
    ]
    assert first.categories[0].spans == ((26, 29), (30, 35))
    assert first.all_phrases_marked and (first.implicit_opinions, second.implicit_opinions) == (
        0,
        1,
    )
    assert second.descriptions == (("build", "zips and seams"),)
    for row, message in (
        ("Bad zip,zip,snapped,,negative,", "line 6: the phrase 'snapped' is not in the text"),
        ("Bad zip,zip,,build,negative,A red coat", "line 6.*already has another description"),
    ):
        with pytest.raises(InputError, match=message):
            read_labelled(write("b.csv", rows + row))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *zip(
            (f"semeval16-restaurants-{code}" for code in ("es", "fr", "nl", "ru", "tr")),
            (881, 694, 575, 1209, 144),
            strict=True,
        ),
        ("mobasa", 1028),
        ("m-absa-hotels-de", 584),
        ("m-absa-hotels-pt", 584),
    ],
)
def test_the_test_sets_of_other_languages_are_read_whole(real_data, name, count):
    file = read_labelled(name)
    # M-ABSA's translator sometimes left a term in English, or worded it otherwise in the text.
    assert len(file.examples) == count and len(file.misaligned) < 0.03 * count
