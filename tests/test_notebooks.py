import nbformat
import pytest
from nbclient import NotebookClient

from helpers import ROOT


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("quick-start", "local context"),
        ("papers", "Test accuracy"),
        ("adapt-and-correct", "['positive', 'negative']"),
    ],
)
def test_the_notebook_runs(name, shown, made_up_reviews, monkeypatch, no_public_data):
    monkeypatch.setenv("REVIEWS", str(made_up_reviews))
    notebook = nbformat.read(ROOT / f"notebooks/{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(shown in str(output.get("text") or output.get("data")) for output in outputs)
