import pytest

from ray_absa import InputError
from ray_absa.datasets.sets import read_labelled

HEAD = "# model-labelled\n@ App\n= login: signing in\n= design: look and layout\n"


def test_marks_become_labels(write):
    lines = [
        "The [layout|1] and [icons|1] are {clean|+|1|design} but it {logs me out|-||login,design}",
        r"#1 app. I opened [settings|0].\nCons:\n[search|-|design]",
        "@ game",
        "Played on Monday.",
    ]
    first, second, third = read_labelled(write("a.absa", HEAD + "\n".join(lines))).examples
    assert first.text == "The layout and icons are clean but it logs me out"
    assert [(t.target, t.polarity) for t in first.terms] == [
        ((4, 10), "positive"),
        ((15, 20), "positive"),
    ]
    assert [(p.start, p.end, p.polarity, p.terms) for p in first.phrases] == [
        (25, 30, "positive", ((4, 10), (15, 20))),
        (38, 49, "negative", ()),
    ]
    assert {(c.name, c.polarity) for c in first.categories} == {
        ("design", "positive"),
        ("design", "negative"),
        ("login", "negative"),
    }
    assert first.all_phrases_marked and not first.mentions_marked
    assert (first.domain, dict(first.descriptions)["login"]) == ("app", "signing in")
    assert second.text == "#1 app. I opened settings.\nCons:\nsearch"
    assert [term.polarity for term in second.terms] == ["neutral", "negative"]
    assert second.implicit_opinions == 1
    assert (third.domain, third.categories_checked, third.terms) == ("game", set(), ())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("The [layout|1 is {bad|-|1|}", "not part of a whole mark"),
        ("{very [bad|1]|-|1|}", "not part of a whole mark"),
        ("{bad|minus||}", "is none of"),
        ("{|-||}", "is none of"),
        ("{bad|-|2|}", "term 2, which is not marked"),
        ("The [layout|1] is here", "no phrase judges term 1"),
        ("{bad|-||speed}", "no category 'speed'"),
        ("= speed", "expected '= name: description'"),
        ("= login: again", "with a new name"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(write, line, message):
    with pytest.raises(InputError, match=f"line 5: .*{message}"):
        read_labelled(write("a.absa", HEAD + line))


def test_a_review_may_be_followed_by_its_english_original(write):
    content = HEAD + "{No abre|-||login}\n< It won't open\n{Fea|-||design}"
    first, second = read_labelled(write("a.absa", content)).examples
    assert (first.versions, second.versions) == (("No abre", "It won't open"), ("Fea",))
