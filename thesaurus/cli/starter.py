"""Writes a new project's configuration."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from thesaurus.config import Config, Project, convert
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import open_binary, suffix
from thesaurus_etl.io.finding import find_files
from thesaurus_etl.io.resources import RESOURCES, fetch
from thesaurus_etl.text.languages import language_of

DEMO_TITLE = "Reuters financial news"
_RDF_SUFFIX = re.compile(r"\.(ttl|rdf|nt|n3|nq|trig|jsonld|owl|skos|xml|json)")

_TEMPLATE = """\
# Paths are relative to this file. docs/reference/configuration.md describes every setting.

language = {language}
title = {title}
# Concept URIs start with this. Choose an address of your own before you publish.
base_uri = "https://example.org/thesaurus/"

[vocabulary]
size = 10000  # the most terms to extract
# terms = "terms.txt"  # or relate your own terms, one a line
{skos}
# Files, folders and globs: text, JSON Lines, CSV and more, compressed or not.
[sources.documents]
kind = "corpus"
path = {paths}
{settings}
{wordnet}
# [sources.wiktionary]
# kind = "wiktionary"
# path = "raw-wiktextract-data.jsonl.gz"

# [sources.abstracts]
# kind = "dbpedia"
# path = "long-abstracts.ttl.bz2"
"""
_BASE_VOCABULARY = """
# Your vocabulary. It is never changed; docs/how-to/grow-a-vocabulary.md shows how to add to it.
[sources.vocabulary]
kind = "skos"
path = {paths}
"""
_WORDNET = """\
# WordNet 3.0 is downloaded when it is first needed.
[sources.wordnet]
kind = "wordnet"
"""


def configuration(
    paths: Sequence[str], language: str, title: str, skos: Sequence[str] = (), **settings: str
) -> str:
    return _TEMPLATE.format(
        language=_toml(language),
        title=_toml(title),
        paths=_toml_paths(paths),
        skos=_BASE_VOCABULARY.format(paths=_toml_paths(skos)) if skos else "",
        settings="".join(f"{key} = {_toml(value)}\n" for key, value in settings.items()),
        wordnet=_WORDNET if language_of(language).has_default_wordnet else "",
    )


def _toml_paths(paths: Sequence[str]) -> str:
    return _toml(paths[0] if len(paths) == 1 else list(paths))


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def start_project(file: Path, documents: Sequence[str], language: str) -> bool:
    """Write a configuration, and tell whether `documents` name any corpus.

    They are absolute, or relative to the working folder. SKOS files become the base vocabulary.
    """
    if file.exists():
        raise UserError(f"{file} exists already. Edit it, or remove it to start again.")
    convert({"language": language}, Config, "--language")
    find_files(documents, Path.cwd())
    paths = [
        path
        if path.startswith("~") or Path(path).is_absolute()
        else os.path.relpath(path, file.parent)
        for path in documents
    ]
    if odd := [path for path in paths if path.encode(errors="replace").decode() != path]:
        raise UserError(f"The name {odd[0]!a} is not UTF-8. Rename it, or name its folder.")
    file.parent.mkdir(parents=True, exist_ok=True)
    skos = [path for path, typed in zip(paths, documents, strict=True) if _is_skos(typed)]
    corpus = [path for path in paths if path not in skos]
    file.write_text(configuration(corpus or ["documents"], language, "Thesaurus", skos), "utf-8")
    return bool(corpus)


def _is_skos(typed: str) -> bool:
    path = Path(typed).expanduser()
    if not path.is_file() or not _RDF_SUFFIX.fullmatch(suffix(path)):
        return False
    with open_binary(path) as file:
        return b"www.w3.org/2004/02/skos/core#" in file.read(1_000_000)


def start_demo(folder: Path) -> Path:
    """Write the demo's configuration, unless it is there already, and return its path."""
    file = folder / "thesaurus.toml"
    if not file.exists():
        stories = [str(fetch("reuters") / part) for part in ("training", "test")]
        settings = {"encoding": "latin-1", "licence": RESOURCES["reuters"].licence}
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(configuration(stories, "en", DEMO_TITLE, **settings), "utf-8")
    elif Project.read(file).config.title != DEMO_TITLE:
        raise UserError(f"{file} is another project's. Give the demo a folder of its own.")
    return file
