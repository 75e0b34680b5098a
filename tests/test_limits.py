import gzip
import re
import zipfile
from pathlib import Path
from pkgutil import resolve_name

import msgspec
import numpy as np
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.config import MOST_TERMS, Config
from thesaurus.ingest import records
from thesaurus.ingest.sources import KINDS
from thesaurus.measures.registry import FAMILIES
from thesaurus_etl.arrays import narrowed
from thesaurus_etl.errors import UserError
from thesaurus_etl.io import files
from thesaurus_etl.sources import pairs
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.text.normaliser import LONGEST_TERM

PAGE = (Path(__file__).parents[1] / "docs/reference/limits.md").read_text("utf-8")
CONSTANTS = {
    "Nested elements of Markdown": "thesaurus_etl.sources.corpus.formatted:MAX_NESTING",
    "Levels in a wordnet's hierarchy": "thesaurus.dictionaries.taxonomy:MOST_LEVELS",
    "Files in a source": "thesaurus_etl.io.finding:MOST_FILES",
    "Characters in a line": "thesaurus_etl.io.files:MAX_LINE",
    "Bytes in a file that is read whole": "thesaurus_etl.sources.corpus.file:MAX_WHOLE_FILE",
    "Bytes of markup in a file": "thesaurus_etl.sources.corpus.formatted:MAX_MARKUP",
    "Times that a file may expand": "thesaurus_etl.io.files:MOST_EXPANSION",
    "Bytes that any file may expand to": "thesaurus_etl.io.files:FREE_EXPANSION",
    "Words in an annotated sentence": "thesaurus_etl.sources.corpus.annotated:MAX_SENTENCE",
    "Dimensions of your own vectors": "thesaurus_etl.sources.vectors:MOST_DIMENSIONS",
    "Characters in a term": "thesaurus_etl.text.normaliser:LONGEST_TERM",
    "Terms that a source lists": "thesaurus.config:MOST_TERMS",
    "Lines in a file of pairs": "thesaurus_etl.sources.pairs:MOST_PAIRS",
    "Decisions in one import": "thesaurus.curation.decision_file:MOST_DECISIONS",
    "Characters in a query": "thesaurus.query.expansion.query:LONGEST_QUERY",
    "Bytes in a web request's body": "thesaurus.web.access:LARGEST_BODY",
}


def bounds(kind, name):
    """The settings within a type that have a maximum, shares aside."""
    if (most := getattr(kind, "le", None)) and most > 1:
        yield f"`{name}`", most
    for field in getattr(kind, "fields", ()):
        yield from bounds(field.type, f"{name}.{field.name}".lstrip("."))
    for inner in filter(None, getattr(kind, "types", [getattr(kind, "item_type", None)])):
        yield from bounds(inner, name)


def test_the_page_has_every_limit_as_the_code_does():
    classes = [("", Config)]
    classes += [("sources", resolve_name(name)) for name in KINDS.values()]
    classes += [("measures", resolve_name(name)) for name in FAMILIES.values()]
    limits = {
        each for name, kind in classes for each in bounds(msgspec.inspect.type_info(kind), name)
    }
    limits |= {(what, resolve_name(name)) for what, name in CONSTANTS.items()}
    rows = re.findall(r"^\| (.+?) \| ([\d,]+) \|", PAGE, re.MULTILINE)
    assert {(what, int(most.replace(",", ""))) for what, most in rows} == limits


def read(folder):
    return list(Corpus(path=".").records(Reading(folder)))


def test_a_file_may_expand_only_so_far(tmp_path, monkeypatch):
    text = "tea " * 100_000
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(text.encode()))
    assert read(tmp_path) == [("a.txt.gz", text, None)]
    monkeypatch.setattr(files, "FREE_EXPANSION", 1000)
    with pytest.raises(UserError, match=r"a\.txt\.gz unpacks to more than 200 times its size"):
        read(tmp_path)
    varied = " ".join(map(str, range(100_000)))
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(varied.encode()))
    assert read(tmp_path) == [("a.txt.gz", varied, None)]


def test_any_part_of_a_docx_counts_towards_its_expansion(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FREE_EXPANSION", 1000)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.bin", " " * 1_000_000)
    with pytest.raises(UserError, match="unpacks to more than"):
        read(tmp_path)


def test_a_source_with_too_many_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("thesaurus_etl.io.finding.MOST_FILES", 100)
    for number in range(101):
        (tmp_path / f"{number}.txt").write_text("tea")
    with pytest.raises(UserError, match="past the limit of 100 files"):
        read(tmp_path)


def test_a_long_record_is_cut_like_a_long_file(tmp_path):
    text = "".join(f"Sentence {number}. " for number in range(200_000))
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.jsonl").write_bytes(msgspec.json.encode({"id": "b", "text": text}))
    found = read(tmp_path)
    of_file, of_record = found[: len(found) // 2], found[len(found) // 2 :]
    assert [part.name for part in of_record[:2]] == ["b", "b#2"]
    assert [part.text for part in of_record] == [part.text for part in of_file]


def test_a_deeply_nested_record_is_read(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": ' + "[" * 600 + '"a", {"b": 0}' + "]" * 600 + "}")
    assert [each.text for each in read(tmp_path)] == ["a\n\n0"]


def test_a_file_of_pairs_has_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(pairs, "MOST_PAIRS", 3)
    (path := tmp_path / "pairs.tsv").write_text(f"a\t{'b' * LONGEST_TERM}\n" * 3)
    assert len(pairs.read_pairs(path)) == 3
    path.write_text("a\tb\n" * 4)
    with pytest.raises(UserError, match="more than the limit of 3 lines"):
        pairs.read_pairs(path)
    path.write_text(f"a\tb\nc\td{'d' * LONGEST_TERM}\n")
    with pytest.raises(UserError, match="line 2: a term is longer than the limit"):
        pairs.read_pairs(path)


def test_the_longest_terms_are_published_and_too_many_lose_nothing(tmp_path, database, monkeypatch):
    codes = np.random.default_rng(0).integers(0x20000, 0x2A000, LONGEST_TERM)
    terms = ["dog", "cat", "".join(map(chr, codes))]  # four bytes each, which do not compress
    (tmp_path / "terms.txt").write_text("\n".join(terms), "utf-8")
    with Thesaurus(write_project(tmp_path, 'vocabulary.terms = "terms.txt"')) as thesaurus:
        thesaurus.build()
        monkeypatch.setattr(records, "MOST_TERMS", 3)
        (tmp_path / "terms.txt").write_text("dog\ncat\ncow\nvan")
        with pytest.raises(UserError, match="more than the limit of 3 terms"):
            thesaurus.build()
        assert [thesaurus.similar(term).term for term in terms] == terms


def test_row_pointers_widen_instead_of_overflowing():
    assert narrowed(np.array([0, 2**31 - 1])).dtype == np.int32
    assert narrowed(np.array([0, 2**31])).tolist() == [0, 2**31]


def test_an_entry_may_have_a_row_for_every_term(built):
    built.sql(f"UPDATE thesaurus_store.relation SET rank = {MOST_TERMS} WHERE term = 'dog'")
    assert built.similar("dog").relations[0].rank == MOST_TERMS
