import pytest

import ray_absa
from helpers import scored_rows
from ray_absa import InputError
from ray_absa.inference.loading import Setup
from ray_absa.scoring import parts
from ray_absa.scoring.output import OutputFolder

HOTEL = "The hotel room was dirty, the bed was hard and reception was slow at check-in."
APP = "The app crashes on my phone since the update, and I cannot log in."
OWN = {"fit": "size, cut and length", "delivery": "shipping, courier and arrival"}


def dump(write, name, *texts):
    return write(name, "".join(f"{text} Visit {n}.\n" for n in range(24) for text in texts))


def test_a_sample_decides_the_domain_once_for_resumed_and_appended_runs(write, out, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 12)
    hotels = dump(write, "a.txt", HOTEL)
    first = ray_absa.score(hotels, out)
    assert first["domain"] == "hotel" and "cleanliness" in first["categories"]
    rows = scored_rows(out)
    monkeypatch.delattr(Setup, "for_dump")
    OutputFolder(out).stored_parts()[0].remove()
    ray_absa.score(hotels, out)
    assert scored_rows(out) == rows
    appended = ray_absa.score(dump(write, "b.txt", APP), out, append=True)
    assert (appended["domain"], appended["rows"]) == ("hotel", 48)
    found = set(ray_absa.read_scores(out).query("kind == 'category'")["aspect"])
    assert found <= {*first["categories"], "other"}


def test_a_mixed_dump_gets_no_domain_even_if_its_first_file_has_one(write, out):
    files = [dump(write, "a.txt", HOTEL), dump(write, "b.txt", APP)]
    assert ray_absa.score(files, out)["domain"] is None


def test_own_categories_are_recorded_and_a_changed_list_is_another_run(write, out):
    path = write("a.txt", "The delivery was very late.\n")
    summary = ray_absa.score(path, out, categories=OWN)
    assert summary["categories"] == ["delivery", "fit"]
    assert summary["category_wording"]["descriptions"] == OWN
    assert "delivery" in set(ray_absa.read_scores(out).query("kind == 'category'")["aspect"])
    file = write("own.yaml", "".join(f"{name}: {words}\n" for name, words in OWN.items()))
    assert ray_absa.score(path, out, categories=file) == summary
    for other in (None, list(OWN), OWN | {"fit": "size"}):
        with pytest.raises(InputError, match="other categories"):
            ray_absa.score(path, out, categories=other)


def test_each_part_has_its_clauses(write, out):
    ray_absa.score(write("a.txt", "The pizza was awful.\n"), out)
    folder = OutputFolder(out)
    assert [folder.clause_bytes(part)[:4] for part in folder.parts()] == [b"PAR1"]
