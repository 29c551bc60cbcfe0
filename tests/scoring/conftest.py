import pytest

from ray_absa.inference.loading import Setup


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def analysed(analyzer, monkeypatch):
    """Makes `score` use the session's analyzer, and lists the texts that reach it."""
    texts, analyze, really_load = [], type(analyzer).analyze, Setup.load

    def recording(self, batch, *arguments, **options):
        texts.extend(filter(None, batch))
        return analyze(self, batch, *arguments, **options)

    def load(setup, *arguments, **options):
        if setup.model:  # the one for other languages, which the session's analyzer then keeps
            return really_load(setup, *arguments, **options)
        return analyzer.with_categories(setup.categories)

    monkeypatch.setattr(type(analyzer), "analyze", recording)
    monkeypatch.setattr(Setup, "load", load)
    return texts
