import glob
import multiprocessing
import os
import random
import tempfile
from pathlib import Path

import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.finding import find_files
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading

FILES = "docs/a.txt docs/index.html docs/old/b.txt docs/old/index.html docs/new/old/c.txt"


def make(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def found(folder, pattern, *exclude):
    return [str(path.relative_to(folder)) for path in find_files([pattern], folder, (), exclude)]


@pytest.mark.parametrize("seed", range(5))
def test_a_glob_finds_what_pythons_does(tmp_path, seed):
    chance = random.Random(seed)
    paths = [chance.choices(["a", "ab", "b", ".c"], k=chance.randint(0, 3)) for _ in range(30)]
    make(tmp_path, " ".join("/".join([*p, chance.choice(["x.t", "y.t", ".z.t"])]) for p in paths))
    for _ in range(50):
        parts = chance.choices(["*", "**", "a", "a*", "[ab]", ".*"], k=chance.randint(0, 3))
        pattern = "/".join([*parts, chance.choice(["*.t", "x.t", ".*.t"])])
        if expected := set(glob.glob(pattern, root_dir=tmp_path, recursive=True)):  # noqa: PTH207
            assert sorted(found(tmp_path, pattern)) == sorted(expected), pattern
        else:
            with pytest.raises(UserError, match="does not exist"):
                found(tmp_path, pattern)


@pytest.mark.parametrize("pattern", ["docs", "docs/**/*.*", "docs/**"])
def test_links_that_go_round_give_each_file_once(tmp_path, pattern):
    make(tmp_path, f"{FILES} outside/d.txt private.txt")
    links = {"current": ".", "again": ".", "up": "..", "latest": "old", "far": "../outside"}
    for name, target in links.items():
        (tmp_path / "docs" / name).symlink_to(target)
    (tmp_path / "outside/back").symlink_to("../docs")
    assert sorted(found(tmp_path, pattern)) == sorted([*FILES.split(), "docs/far/d.txt"])


@pytest.mark.parametrize(
    ("exclude", "left"),
    [
        ("*.html", "a c b"),
        ("old", "a index"),
        ("old/", "a index"),
        ("old/**", "a index"),
        ("docs/old", "a index c"),
        ("./docs/*.html", "a c b index"),
        ("docs/**/*.txt", "index index"),
        ("**/old/*.txt", "a index index"),
        ("docs", "a index c b index"),
    ],
)
def test_excluded_files_and_folders_are_passed_over(tmp_path, exclude, left):
    make(tmp_path, FILES)
    assert [Path(name).stem for name in found(tmp_path, "docs", exclude)] == left.split()


def unreadable_to_a_plain_user(folder, pattern):
    if os.geteuid() == 0:
        os.setuid(65534)
    reading = Reading(folder)
    return len(list(Corpus(path=pattern).records(reading))), reading.rejects.unreadable


@pytest.mark.parametrize("pattern", ["docs", "docs/**/*.txt", "docs/*/*.txt"])
def test_a_folder_that_cannot_be_opened_is_reported(pattern):
    with tempfile.TemporaryDirectory() as name, multiprocessing.get_context("fork").Pool(1) as pool:
        make(folder := Path(name), "docs/open/a.txt docs/shut/b.txt")
        folder.chmod(0o755)
        (folder / "docs/shut").chmod(0)
        assert pool.apply(unreadable_to_a_plain_user, (folder, pattern)) == (
            1,
            {"docs/shut": f"Cannot read {folder}/docs/shut: Permission denied."},
        )
