import json
import pickle

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import ray_absa
from helpers import messy_text, run, verdicts
from ray_absa.inference.categories import (
    Category,
    builtin_categories,
    builtin_domains,
    parse_categories,
    read_categories,
)
from ray_absa.inference.loading import Setup

SHOP = {
    "fit": "size, cut and length",
    "fabric": {"description": "material, cotton and wool", "examples": ["so itchy"]},
    "delivery": "shipping, couriers and parcels",
}
LISTED = (
    Category("fit", "size, cut and length"),
    Category("fabric", "material, cotton and wool", ("so itchy",)),
    Category("delivery", "shipping, couriers and parcels"),
)
REVIEW = "The shipping was fast, but the sleeves are far too long."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.yaml", yaml.safe_dump(SHOP, sort_keys=False)),
        ("c.json", json.dumps(SHOP)),
        (
            "c.yml",
            "\ufeff" + yaml.safe_dump([{n: v} for n, v in SHOP.items()]).replace("\n", "\r\n"),
        ),
        (
            "c.csv",
            'Name,Description,Examples\nFit,"size, cut and length",\n'
            'fabric,"material, cotton and wool",so itchy\n'
            'delivery ,"shipping,\xa0couriers and parcels",\n',
        ),
        (
            "excel.csv",
            "\ufeffcategory;description;examples\r\nfit;size, cut and length;\r\n"
            "fabric;material, cotton and wool;so itchy\r\n"
            "delivery;shipping, couriers and parcels;\r\n;;\r\n",
        ),
    ],
)
def test_every_form_gives_the_same_list(write, name, content):
    assert read_categories(write(name, content)) == parse_categories(SHOP) == LISTED


def test_names_that_yaml_would_take_for_other_things(write):
    path = write("c.yaml", "no: refusals\n3d: depth\n2024:\nOther: anything else\n")
    assert [category.name for category in read_categories(path)] == ["no", "3d", "2024"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.yaml", "fit: size\nfit: cut\n", "line 2: fit is listed again"),
        ("c.yaml", "fit: size\nfabric:\n  descripton: wool\n", "line 2: fabric has the key"),
        ("c.yaml", "fit: size\nprice: cost: high\n", "line 2"),
        ("c.yaml", "just words\n", "line 1: expected"),
        ("c.yaml", "# nothing\n", "names no category"),
        ("c.yaml", "fit: &a [*a]\n", "not valid YAML"),
        ("c.csv", "name,description\nfit,size\n,wool\n", "line 3: a category's name"),
        ("c.csv", "name,descripton\nfit,size\n", "no column 'description'"),
        ("c.csv", "title,words\nfit,size\n", "name"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(write, name, content, cause):
    with pytest.raises(ray_absa.InputError, match=cause):
        ray_absa.load(categories=str(write(name, content)))


@given(
    st.recursive(
        st.none() | st.integers() | messy_text,
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(["name", "examples", "description", "a"]), inner)
        ),
    )
)
def test_any_value_gives_categories_or_a_message(analyzer, value):
    try:
        chosen = analyzer.with_categories(value)
    except ray_absa.InputError:
        return
    (result,) = chosen.analyze(["The tea was good."])
    assert {name for name, _ in verdicts(result, "category")} <= {*chosen.categories, "other"}


def test_domains_by_name(analyzer):
    for name, domain in {"Hotels": "hotel", "apps": "app", "home goods": "home"}.items():
        names = [category.name for category in builtin_categories(domain)]
        assert analyzer.with_categories(name).categories == names
    assert analyzer.with_categories("service").categories == ["service"]
    with pytest.raises(ray_absa.InputError, match="Did you mean 'restaurant'"):
        analyzer.with_categories("resturant")
    assert analyzer.with_categories("zips,").categories == ["zips"]


def test_a_string_never_opens_a_file_for_a_caller_of_with_categories(analyzer, write):
    with pytest.raises(ray_absa.InputError, match="not a domain"):
        analyzer.with_categories(str(write("c.yaml", "fit: size")))


def test_the_released_category_names_are_kept():
    released = {
        "restaurant": "food service ambience price miscellaneous",
        "laptop": "general performance design usability portability quality connectivity price "
        "miscellaneous",
        "hotel": "general service food price rooms cleanliness location",
        "grocery": "general food price",
        "course": "general quality",
    }
    for domain, names in released.items():
        assert set(names.split()) <= {category.name for category in builtin_categories(domain)}


def test_a_printed_domain_is_a_categories_file(write):
    assert all(domain in run("categories").stdout for domain in builtin_domains())
    printed = write("mine.yaml", run("categories", "airlines").stdout)
    assert read_categories(printed) == builtin_categories("airline")


def test_each_clause_keeps_its_polarity_under_the_users_categories(analyzer):
    (result,) = analyzer.with_categories(SHOP).analyze([REVIEW])
    assert verdicts(result, "category") == [("delivery", "positive"), ("fit", "negative")]
    terms = {opinion.aspect: opinion for opinion in result.opinions if opinion.kind == "term"}
    assert {name: term.category for name, term in terms.items()} == {
        "shipping": "delivery",
        "sleeves": "fit",
    }
    assert [phrase.text for phrase in terms["shipping"].phrases] == ["fast"]


def test_a_complaint_that_fits_no_category_stands_under_other(analyzer):
    (result,) = analyzer.with_categories(SHOP).analyze(["I can't log in."])
    ((phrase,),) = [opinion.phrases for opinion in result.opinions]
    assert verdicts(result, "category") == [("other", "negative")]
    assert "log in" in phrase.text and phrase.polarity == "negative"


def test_any_category_can_be_asked_about(analyzer):
    asked = [{"category": "postage"}, {"category": "battery life"}]
    postage, battery = analyzer.analyze(["The shipping was quick."], [asked])[0].opinions
    assert (postage.polarity, battery.polarity) == ("positive", "neutral")
    assert battery.mentioned < 0.02 < postage.mentioned and not battery.phrases


def test_near_synonyms_do_not_multiply_the_opinions(analyzer):
    many = {f"price {n}": "cost and money" for n in range(200)} | {
        f"a{n}": "tea" for n in range(200)
    }
    (result,) = analyzer.with_categories(many).analyze(["Terrible price."])
    assert 0 < len(verdicts(result, "category")) <= 10


def test_other_wording_is_another_run():
    def described(categories):
        return Setup.of(categories=categories).describe()

    assert described(SHOP) == described(dict(SHOP)) != described(SHOP | {"fit": "size"})
    assert described(SHOP)["category_wording"]["descriptions"]["fit"] == SHOP["fit"]


def test_a_dump_of_one_domain_is_decided_once():
    flights = [f"Flight {n} was delayed and the cabin crew were rude." for n in range(20)]
    meals = [f"The pizza was great and waiter {n} was kind." for n in range(20)]
    assert Setup.of().for_dump(flights).describe() == Setup.of(categories="airline").describe()
    assert Setup.of().for_dump(flights + meals).describe()["domain"] is None


@pytest.mark.parametrize(
    ("option", "content"),
    [
        ("overrides", "word,polarity,aspect\nsuperb,negative,fabric\n"),
        ("lexicon", "word,aspect,value\nsuperb,,0.8\nsuperb,fabric,-0.9\n"),
    ],
)
def test_an_entry_can_hold_for_one_of_the_users_categories(write, option, content):
    analyzer = ray_absa.load(categories=SHOP, **{option: write("entries.csv", content)})
    cotton, courier = analyzer.analyze(["The cotton is superb.", "The shipping is superb."])
    assert verdicts(cotton) + verdicts(courier) == [
        ("cotton", "negative"),
        ("shipping", "positive"),
    ]
    assert verdicts(cotton, "category") == [("fabric", "negative")]


def test_a_pickled_analyzer_gives_the_same_results(analyzer):
    chosen = analyzer.with_categories(SHOP)
    expected = chosen.analyze([REVIEW])
    assert pickle.loads(pickle.dumps(chosen)).analyze([REVIEW]) == expected


def test_clauses_come_with_their_topics(analyzer):
    (result,) = analyzer.analyze([REVIEW], clauses=True)
    assert [(REVIEW[c.start : c.end], c.polarity) for c in result.clauses] == [
        ("The shipping was fast", "positive"),
        ("the sleeves are far too long.", "negative"),
    ]
    cosines = np.stack([c.vector for c in result.clauses]) @ analyzer.embed(["post", "shirt"]).T
    assert cosines.argmax(1).tolist() == [0, 1]
