"""One bad file neither fails a load nor loses text in silence."""

import gzip
import json
import os
import shutil

import pytest

from thesaurus import Thesaurus, UserError
from thesaurus_etl.sources.corpus.source import Corpus

GOOD = {f"docs/{number:02}.txt": f"Good text {number}." for number in range(20)}


@pytest.fixture
def project(tmp_path, database):
    (tmp_path / "thesaurus.toml").write_text('sources.docs = {kind = "corpus", path = "docs"}')
    with Thesaurus(tmp_path / "thesaurus.toml") as thesaurus:
        load(thesaurus, GOOD)
        yield thesaurus


def load(project, files=()):
    """Write these files and load. Returns the documents other than the good ones."""
    for name, content in dict(files).items():
        (path := project.project.folder / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    project.load()
    rows = project.sql("SELECT name, text FROM thesaurus.document")
    assert {(row["name"], row["text"]) for row in rows} >= GOOD.items()
    return sorted((row["name"], row["text"]) for row in rows if row["name"] not in GOOD)


def source(project):
    return project.sql("SELECT volumes, content, rejects FROM thesaurus_store.source")[0]


def lines(*texts):
    return "".join(json.dumps({"id": text[0], "text": text}) + "\n" for text in texts)


def test_bad_files_are_skipped_and_named_every_night(project, caplog):
    bad = {
        "docs/cut.pdf": b"%PDF-1.4\n1 0 obj",
        "docs/empty.docx": b"",
        "docs/old.txt": "Café".encode("cp1252"),
        "docs/cut.txt.gz": gzip.compress(b"A packed text.")[:-9],
        "docs/cut.jsonl": lines("First.", "Second.")[:-5],
    }
    (project.project.folder / "docs/gone").symlink_to("nowhere")
    for files in (bad, {}):
        caplog.clear()
        assert load(project, files) == []
        assert [name for name in [*bad, "docs/gone"] if name not in caplog.text] == []
    rejects = source(project)["rejects"]
    assert (rejects["skipped"], set(rejects["unreadable"])) == (6, {*bad, "docs/gone"})
    assert project.sql("SELECT count(*) FROM thesaurus_store.document") == [{"count": 20}]


def test_a_file_that_turns_bad_keeps_its_earlier_text(project):
    parsed = (
        "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    files = {"docs/a.jsonl": lines("Old.", "Second."), "docs/b.conllu": parsed}
    before, loaded = load(project, files), source(project)
    assert loaded["volumes"]["parsed words"] == 2
    damaged = {"docs/a.jsonl": lines("New.", "Second.")[:-5], "docs/b.conllu": b"\xff"}
    assert load(project, damaged) == before
    assert source(project) | {"rejects": None} == loaded | {"rejects": None}
    (project.project.folder / "docs/b.conllu").unlink()
    assert load(project, {"docs/a.jsonl": lines("New.")}) == [("N", "New.")]
    assert project.sql("TABLE thesaurus_store.annotation") == []


def test_a_folder_whose_link_breaks_keeps_its_earlier_text(project):
    folder = project.project.folder
    (folder / "docs/share").symlink_to(folder / "mounted")
    before = load(project, {"mounted/a.txt": "Shared."})
    assert before == [("docs/share/a.txt", "Shared.")]
    shutil.rmtree(folder / "mounted")
    assert load(project) == before
    (folder / "docs/share").unlink()
    assert load(project) == []


def test_a_file_that_vanishes_during_the_load_is_skipped(project, monkeypatch):
    before, read = load(project, {"docs/z.txt": "Last."}), Corpus.documents

    def documents(source, path, *rest):
        (path.parent / "z.txt").unlink(missing_ok=True)
        return read(source, path, *rest)

    monkeypatch.setattr(Corpus, "documents", documents)
    assert load(project, {"docs/a.txt": "New."}) == [("docs/a.txt", "New."), *before]
    assert load(project) == [("docs/a.txt", "New.")]


def test_a_passing_fault_is_made_up_for_at_the_next_load(project, monkeypatch):
    read = Corpus.documents
    with monkeypatch.context() as patch:
        patch.setattr(
            Corpus,
            "documents",
            lambda self, path, *rest: (
                os.read(-1, 1) if path.stem == "a" else read(self, path, *rest)
            ),
        )
        assert load(project, {"docs/a.txt": "New."}) == []
    assert load(project) == [("docs/a.txt", "New.")]


def test_a_load_fails_when_much_is_unreadable(project):
    load(project, {"docs/big.jsonl": lines(*(f"Record {number}." for number in range(10)))})
    before = source(project)
    with pytest.raises(UserError, match=r"at least 10 of its 30 documents.*big\.jsonl"):
        load(project, {"docs/big.jsonl": b"\xff"})
    assert source(project) == before
