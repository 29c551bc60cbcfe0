import pytest

from ray_absa.text.terms import find_term, term_key


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("Battery", "batteries"),
        ("steak knife", "Steak Knives"),
        ("mouse", "mice"),
        ("tooth", "teeth"),
        ("chili", "chilis"),
        ("lens", "lenses"),
        ("hoodie", "hoodies"),
        ("chili", "chilies"),
        ("t-shirt", "T-shirts"),
        ("ps4", "PS4s"),
    ],
)
def test_a_term_matches_its_plural(singular, plural):
    assert find_term(f"The {plural} died.", singular, plural=True) == [(4, 4 + len(plural))]
    assert term_key(singular) == term_key(plural)


def test_other_words_are_not_plurals():
    assert find_term("The team bought wines and capes.", "tea", plural=True) == []
    assert find_term("The team bought wines and capes.", "win", plural=True) == []
    words = ["wine", "win", "plan", "plane", "OS", "o", "pass", "pa"]
    assert len(set(map(term_key, words))) == len(words)
