"""The manual's links lead somewhere, its commands exist, and its Python examples run."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from scripts import command_reference
from thesaurus.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text("utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
FENCE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
EXAMPLES = [
    pytest.param(example, id=page.name)
    for page, text in PAGES.items()
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
]


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCE.sub("", PAGES[page])):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_resolves():
    found = [(page.name, *link) for page in PAGES for link in links(page)]
    assert len(found) > 100
    broken = [
        (page, file.name, anchor)
        for page, file, anchor in found
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert PAGES.keys() - {file for file, _ in links(readme)} == {readme}


def test_every_file_that_is_named_exists():
    named = re.findall(
        r"(?<![\w/.])(?:benchmarks|deploy|docs|etl|scripts|tests|thesaurus)/[\w/-]+\.\w+",
        "\n".join(PAGES.values()),
    )
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_page_that_the_source_names_exists():
    folders = ("benchmarks", "deploy", "etl", "migrations", "scripts", "thesaurus")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*")]
    files += [ROOT / name for name in ("Dockerfile", "docker-compose.yml", "pyproject.toml")]
    named = {
        (file.name, page.decode())
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
        for page in re.findall(rb"\bdocs/[\w/-]+\.md", file.read_bytes())
    }
    assert len(named) > 5
    assert [(file, page) for file, page in named if not (ROOT / page).exists()] == []


def test_only_contributors_are_told_of_the_private_schema():
    manual = PAGES.keys() - {ROOT / "docs/architecture.md", ROOT / "CHANGELOG.md"}
    assert [page.name for page in manual if "thesaurus_store" in PAGES[page]] == []


def test_the_command_reference_is_up_to_date():
    remedy = "Run `uv run python scripts/command_reference.py`."
    assert PAGES[command_reference.PAGE] == command_reference.render(), remedy


def unknown_parts(line):
    command, words = get_command(app), line.split()
    while words and hasattr(command, "commands") and words[0].isalpha():
        if (name := words.pop(0)) not in command.commands:
            return [name]
        command = command.commands[name]
    options = {"--help", *(name for each in command.params for name in each.opts)}
    return [name for name in re.findall(r"--[a-z-]+", line) if name not in options]


def test_every_command_and_option_exists():
    assert unknown_parts("decide acept") + unknown_parts("build --fast") == ["acept", "--fast"]
    start = r"(?:`|^\$ |^    |^uv run )thesaurus ([^`#|>\n]+)"
    text = "\n".join(PAGES.values())
    lines = re.findall(start, text, re.MULTILINE)
    lines += re.findall(r"^thesaurus ([^#|>\n]+)", "\n".join(FENCE.findall(text)), re.MULTILINE)
    assert len(lines) > 50
    assert [line for line in lines if unknown_parts(line)] == []


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_python_example_runs(example, built, monkeypatch, capsys):
    monkeypatch.chdir(built.project.folder)
    Path("ratings.csv").write_text("dog,cat,3\ndog,car,1\ncar,bus,4\n")
    files = set(Path().iterdir())
    exec(example, {})
    assert capsys.readouterr().out or set(Path().iterdir()) > files


def test_the_main_example_gives_what_it_says(built, monkeypatch, capsys):
    monkeypatch.chdir(built.project.folder)
    page = PAGES[ROOT / "docs/reference/python.md"]
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, names := {})
    assert "automobile" in capsys.readouterr().out
    close, distant, unknown = names["scores"]
    assert close > distant and unknown is None
    assert "skos:Concept" in Path("thesaurus.ttl").read_text()
