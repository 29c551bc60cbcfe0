"""Requests and replies, against the ASGI app."""

import json
import re
import time
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.testclient import TestClient

from helpers import ROOT, messy_text
from ray_absa import records
from ray_absa.endpoint import schemas, service
from ray_absa.endpoint.settings import MAX_LEXICONS
from ray_absa.errors import InputError
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer

MIXED = "The food is great but the service is awful."
COAT = "The fabric is lovely. Delivery was terribly slow."
OWN = {"fabric": "material and cloth", "delivery": {"examples": ["shipping took weeks"]}}
JSON = {"Content-Type": "application/json"}


def client_of(app):
    return TestClient(app, base_url="http://localhost")


@pytest.fixture(scope="module")
def client(make_app, tmp_path_factory):
    odd = tmp_path_factory.mktemp("lexicons") / "odd.csv"
    odd.write_text("word,value\nzorpy,1\n")
    with client_of(make_app(lexicons={"odd": str(odd)})) as client:
        yield client


def analyze(client, texts, **fields):
    # In ASCII, since a text may hold half an emoji.
    return client.post("/v1/analyze", content=json.dumps({"texts": texts, **fields}), headers=JSON)


def as_dicts(results):
    return [result.to_dict() for result in results]


def refusal(reply):
    assert reply.status_code == 422, reply.text[:200]
    return reply.json()["detail"]


def test_a_reply_has_phrases_categories_and_the_language(client):
    reply = analyze(client, [MIXED]).json()
    (result,) = reply["results"]
    term = next(o for o in result["opinions"] if (o["aspect"], o["kind"]) == ("service", "term"))
    assert term["phrases"] == [{"text": "awful", "start": 37, "end": 42, "polarity": "negative"}]
    assert term["category"] == "service" and term["mentioned"] > 0.5
    assert result["language"] == "en" and reply["categories"] is None


@given(st.lists(messy_text | st.none(), max_size=4))
def test_any_texts_give_the_librarys_results_in_the_declared_schema(client, analyzer, texts):
    reply = analyze(client, [*texts, MIXED]).json()
    assert reply["results"] == as_dicts(analyzer.analyze([*texts, MIXED]))
    assert schemas.AnalyzeReply(**reply).model_dump() == reply


def test_the_openapi_schema_has_every_field_of_the_records(client):
    declared = client.get("/openapi.json").json()["components"]["schemas"]
    for record in (records.Opinion, records.Phrase):
        assert declared[record.__name__]["required"] == [each.name for each in fields(record)]
    assert set(declared["Analysis"]["required"]) == {"opinions", "language", "error"}
    assert declared["Opinion"]["properties"]["polarity"]["enum"] == list(records.POLARITIES)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{broken", 422, "JSON"),
        (b"", 422, "body"),
        (b"\xff\xff\xff", 400, "parsing"),
        (b'{"texts": [NaN]}', 422, "texts.0"),
        (b'{"texts": ["a"], "aspects": [[{"start": 1e999, "end": 2}]]}', 422, "start"),
        (b'{"texts": ["a"], "\\ud83d": 1}', 422, ""),
        (b'{"texts": ["a"], "lexicon": "\\ud83d"}', 422, "lexicon"),
        (b"[" * 100_000, 400, "parsing"),
        (b'{"texts": ' + b"9" * 5000 + b"}", 400, "parsing"),
        ({"texts": "one"}, 422, "list"),
        ({"texts": ["a"] * 1001}, 422, "1000"),
        ({"texts": ["a" * 20_001]}, 422, "20000"),
        ({"texts": ["a"], "aspects": []}, 422, "1 texts but 0"),
        ({"texts": ["a"], "lexicon": "none"}, 422, "default, odd"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_told_the_cause(client, body, status, cause):
    body = body if isinstance(body, bytes) else json.dumps(body)
    reply = client.post("/v1/analyze", content=body, headers=JSON)
    assert reply.status_code == status and cause in reply.json()["detail"]


def test_a_small_request_for_millions_of_opinions_is_refused_at_once(client):
    started = time.process_time()
    reply = analyze(client, ["a " * 10_000], aspects=[["a"] * 200])
    assert "over 10,000 opinions" in refusal(reply) and time.process_time() - started < 1


def test_the_opinions_of_all_texts_count_together(client):
    assert "over 50,000 opinions" in refusal(
        analyze(client, ["a " * 45] * 6, aspects=[["a"] * 200] * 6)
    )
    reply = analyze(client, ["a " * 45], aspects=[["a"] * 200])
    assert len(reply.json()["results"][0]["opinions"]) == 9000


def test_categories_that_are_all_alike_do_not_multiply_the_opinions(client):
    alike = {f"price {number}": "price, cost" for number in range(100)}
    (result,) = analyze(client, ["Bad price. " * 20], categories=alike).json()["results"]
    assert 20 <= len(result["opinions"]) < 20 * 20


def test_a_reply_has_a_limit_whatever_makes_it_large(client, monkeypatch):
    monkeypatch.setattr(service, "MAX_REPLY_BYTES", 100_000)
    text = "The tea was good. " * 40  # each opinion on the whole of it repeats it
    reply = analyze(client, [text], aspects=[[{"start": 0, "end": len(text)}] * 200])
    assert "Send fewer texts" in refusal(reply)


@pytest.mark.parametrize(
    "categories",
    ["hotel", "fabric, delivery", ["fabric", {"name": "delivery", "description": "post"}], OWN],
    ids=str,
)
def test_a_request_brings_its_own_categories(client, analyzer, categories):
    expected = analyzer.with_categories(categories)
    reply = analyze(client, [COAT], categories=categories).json()
    assert reply["results"] == as_dicts(expected.analyze([COAT]))
    assert reply["categories"] == expected.categories
    assert analyze(client, [COAT]).json()["results"] == as_dicts(analyzer.analyze([COAT]))


def test_own_categories_get_their_own_verdicts(client):
    (result,) = analyze(client, [COAT], categories=OWN).json()["results"]
    verdicts = {o["aspect"]: o["polarity"] for o in result["opinions"] if o["kind"] == "category"}
    assert verdicts == {"fabric": "positive", "delivery": "negative"}


def test_a_repeated_list_is_not_encoded_again(client, monkeypatch):
    encoded, encode = [], OnePassAnalyzer.word_topics

    def counting(self, texts):
        encoded.extend(texts)
        return encode(self, texts)

    monkeypatch.setattr(OnePassAnalyzer, "word_topics", counting)
    for text in (COAT, MIXED, COAT):
        assert analyze(client, [text], categories={"zip": "fastener"}).is_success
    assert encoded.count("zip: fastener") == 1
    assert analyze(client, [COAT], categories={"zip": "postcode"}).is_success
    assert encoded.count("zip: postcode") == 1


@pytest.mark.parametrize(
    ("categories", "cause"),
    [
        ("hotle", "Did you mean 'hotel'?"),
        ("", "not a domain"),
        ([], "no category"),
        (7, "a list or a mapping"),
        ([None], "must be text"),
        (["!!"], "no letter or digit"),
        ({"fit": {"descripton": "size"}}, "'descripton'"),
        ([f"part {n}" for n in range(101)], "101 categories; the limit is 100"),
        (",".join(f"part {n}" for n in range(101)), "101 categories; the limit is 100"),
        ({f"part {n}": "long " * 300 for n in range(40)}, "the limit is 50,000"),
        ([json.loads('{"name":' * 600 + '"fit"' + "}" * 600)], "nested too deeply"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_categories_are_told_the_cause(client, categories, cause):
    assert cause in refusal(analyze(client, [COAT], categories=categories))


_JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["fit", "", "a, b", "\ud83d x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "description", "examples", "fit"]), inner)
    ),
    max_leaves=6,
)


@given(_JSON_VALUES)
def test_any_json_as_categories_is_used_or_refused(client, categories):
    assert analyze(client, [COAT], categories=categories).status_code in (200, 422)


def test_a_request_never_opens_a_file(client, write):
    path = str(write("mine.yaml", "secret: what only the file holds\n"))
    assert "cannot name a file" in refusal(analyze(client, [COAT], categories=path))
    assert analyze(client, [COAT], categories=[path]).json()["categories"] == [path.lower()]


def test_the_endpoint_takes_every_form_of_categories(make_app, write):
    files = [
        write("own.yaml", "fabric: material and cloth\ndelivery: post\n"),
        write("own.csv", "name,description\nfabric,material and cloth\ndelivery,post\n"),
    ]
    for categories in ("fabric,delivery", ["fabric", "delivery"], OWN, *map(str, files)):
        client = client_of(make_app(categories=categories))
        assert client.get("/v1/model").json()["categories"] == ["fabric", "delivery"]
        assert analyze(client, [COAT]).json()["categories"] == ["fabric", "delivery"]
    client = client_of(make_app(categories="hotel"))
    model = client.get("/v1/model").json()
    assert model["categories"] == model["domains"]["hotel"] and model["takes_any_category"]
    assert analyze(client, [COAT], categories=["fit"]).json()["categories"] == ["fit"]
    with pytest.raises(InputError, match="Did you mean 'hotel'"):
        make_app(categories="hotle")


def test_uploads_reach_a_list_that_is_cached(make_app):
    client = client_of(make_app())

    def verdict():
        reply = analyze(client, ["The fabric was lovely."], categories=OWN).json()
        return {opinion["polarity"] for opinion in reply["results"][0]["opinions"]}

    assert verdict() == {"positive"}
    assert client.put("/v1/overrides", content="word,polarity\nlovely,negative").is_success
    assert verdict() == {"negative"}
    assert "line 2" in refusal(client.put("/v1/overrides", content="word,polarity\nlovely,odd"))
    assert verdict() == {"negative"}
    assert client.put("/v1/lexicons/own", content="word,aspect,value\nsnug,cuffs,1").is_success


def test_the_lexicons_are_limited(make_app, monkeypatch):
    client = client_of(make_app())
    assert client.get("/v1/model").json()["limits"]["max_lexicons"] == MAX_LEXICONS
    monkeypatch.setattr(service, "MAX_LEXICONS", 2)
    statuses = [
        client.put(f"/v1/lexicons/{name}", content="word,value\nzorpy,1").status_code
        for name in ("one", "two", "one", "default")
    ]
    assert statuses == [200, 422, 200, 200]


def test_the_manuals_requests_get_replies_of_the_form_shown(client):
    manual = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    examples = re.findall(r"-d '([^']*)'\n```\n+```json\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 3
    for request, shown in examples:
        reply, shown = client.post("/v1/analyze", content=request, headers=JSON), json.loads(shown)
        if "detail" in shown:
            assert refusal(reply) == shown["detail"]
        else:
            assert schemas.AnalyzeReply(**shown).model_dump() == shown
            assert reply.json()["categories"] == shown["categories"]
