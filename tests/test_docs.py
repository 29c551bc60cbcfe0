"""The manual agrees with the code, its links resolve, and its tables are whole."""

import ast
import re

import pytest
from typer.main import get_command

from helpers import ROOT
from ray_absa.cli import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text()

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def options(command):
    return {name for param in command.params for name in param.opts if name.startswith("-")}


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    found = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor, repeats = slug, 0
        while anchor in found:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        found.add(anchor)
    return found


def tables(page):
    """Yield each table as rows of cells. A bar splits cells even in code, unless it is escaped."""
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        rows = (re.split(r"(?<!\\)\|", line.strip())[1:-1] for line in table.splitlines())
        yield [[cell.strip() for cell in row] for row in rows]


@pytest.fixture(scope="module")
def source_strings():
    """Every string in the package's source, on a line of its own."""
    trees = (ast.parse(path.read_text()) for path in (ROOT / "ray_absa").rglob("*.py"))
    values = (n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant))
    return "\n".join(value for value in values if isinstance(value, str))


def test_the_reference_has_exactly_the_commands_and_their_options():
    root = get_command(app)
    undocumented = dict(commands(root))
    body = REFERENCE.split("\n## Commands\n")[1].split("\n## ")[0]
    for section in body.split("\n### ")[1:]:
        heading = section.partition("\n")[0]
        named = [undocumented.pop(name) for name in re.findall(r"`(.+?)`", heading)]
        documented = set(re.findall(r"`(--?[a-z][a-z-]*)", section))
        assert documented == set().union(*map(options, named)), heading
    assert not undocumented
    assert all(f"`ray-absa {option}`" in REFERENCE for option in options(root))


def test_the_reference_has_exactly_the_environment_variables(source_strings):
    variable = re.compile(r"RAY_ABSA_[A-Z_]+")
    assert set(variable.findall(REFERENCE)) == set(variable.findall(source_strings))


def test_the_common_errors_are_real_messages(source_strings):
    rows = [row for table in tables(ROOT / "docs/errors.md") for row in table[2:]]
    pieces = [piece.strip() for message, _ in rows for piece in message.strip("`").split("…")]
    assert pieces
    assert [piece for piece in pieces if piece not in source_strings] == []


@each_page
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@each_page
def test_no_table_has_a_blank_or_missing_cell(page):
    rows = [(row, len(table[0])) for table in tables(page) for row in table]
    assert [row for row, width in rows if not all(row) or len(row) != width] == []
