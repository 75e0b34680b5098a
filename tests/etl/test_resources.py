import asyncio
import hashlib
import io
import json
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.io import resources
from thesaurus_etl.io.resources import fetch

CORPORA = {
    "lib/nltk_data/corpora/wordnet/data.noun": b"nouns",
    "lib/nltk_data/corpora/wordnet31/data.noun": b"newer nouns",
    "lib/nltk_data/corpora/reuters/test/1": b"story",
    "lib/nltk_data/corpora/brown/ca01": b"unwanted",
}


class Channel:
    """A conda channel on loopback."""

    def __init__(self, folder):
        self.folder, self.requests = folder, []
        for platform in ("linux-64", "noarch"):
            (folder / platform).mkdir(parents=True)
            (folder / platform / "repodata.json").write_text('{"packages": {}}')

    def publish(self, name, version, files):
        paths = [{"_path": path, "path_type": "hardlink"} for path in files]
        manifest = json.dumps({"paths": paths, "paths_version": 1}).encode()
        package = self.folder / "noarch" / f"{name}-{version}-0.tar.bz2"
        with tarfile.open(package, "w:bz2") as archive:
            for path, content in ({"info/paths.json": manifest} | files).items():
                member = tarfile.TarInfo(path)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        record = {"name": name, "version": version, "build": "0", "build_number": 0}
        record |= {"subdir": "noarch", "sha256": hashlib.sha256(package.read_bytes()).hexdigest()}
        repodata = json.dumps({"packages": {package.name: record}})
        package.with_name("repodata.json").write_text(repodata)
        return package

    @property
    def downloads(self):
        return sum(path.endswith(".tar.bz2") for path in self.requests)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path / "my cache"))
    return tmp_path / "my cache"


@pytest.fixture(autouse=True)
def nltk_index(tmp_path, monkeypatch):
    """On disk, since NLTK refuses servers on loopback. It is absent until a test writes it."""
    (folder := tmp_path / "nltk").mkdir()
    monkeypatch.setenv("NLTK_DATA", str(folder))
    monkeypatch.setattr(resources, "NLTK_INDEX", (folder / "index.xml").as_uri())
    return folder / "index.xml"


@pytest.fixture(autouse=True)
def channel(tmp_path, monkeypatch):
    channel = Channel(tmp_path / "channel")

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            channel.requests.append(self.path)

    handler = partial(Handler, directory=channel.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(resources, "CONDA_CHANNEL", f"http://127.0.0.1:{server.server_port}/")
        yield channel
        server.shutdown()


def contents(cache):
    files = (path for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {str(path.relative_to(cache)): path.read_bytes() for path in files}


@pytest.mark.parametrize("unzip", [0, 1])
def test_nltk_is_asked_first(unzip, cache, nltk_index, channel, capfd):
    package = nltk_index.with_name("reuters.zip")
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("reuters/training/1", "story")
    nltk_index.write_text(
        f'<nltk_data><packages><package id="reuters" subdir="corpora" url="{package.as_uri()}"'
        f' size="{package.stat().st_size}" unzipped_size="5" unzip="{unzip}"'
        f' sha256_checksum="{hashlib.sha256(package.read_bytes()).hexdigest()}"/>'
        "</packages></nltk_data>"
    )
    assert fetch("reuters") == cache / "reuters"
    assert contents(cache) == {"reuters/training/1": b"story"}
    assert channel.requests == []
    assert capfd.readouterr().out == ""


def test_one_package_yields_both_our_corpora_and_nothing_else(cache, channel, capfd):
    channel.publish("nltk_data", "2022.05.27", CORPORA)
    names = ["wordnet", "reuters", "reuters", "wordnet"]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(fetch, names)) == [cache / name for name in names]
    assert contents(cache) == {
        "wordnet/data.noun": b"nouns",
        "reuters/test/1": b"story",
    }
    assert channel.downloads == 1
    assert capfd.readouterr() == ("", "")


def test_a_proxys_page_in_place_of_the_index_leads_to_conda(nltk_index, channel):
    nltk_index.write_text("<html><p>Blocked</html>")
    channel.publish("nltk_data", "2022.05.27", CORPORA)
    assert (fetch("wordnet") / "data.noun").read_bytes() == b"nouns"


def test_a_spacy_model_is_fetched_even_inside_an_event_loop(channel):
    files = {"site-packages/fr_core_news_sm/fr_core_news_sm-3.8.0/config.cfg": b"[nlp]"}
    channel.publish("spacy-model-fr_core_news_sm", "3.8.0", files)

    async def notebook_cell():
        return fetch("fr_core_news_sm")

    assert (asyncio.run(notebook_cell()) / "config.cfg").read_bytes() == b"[nlp]"


def test_a_killed_download_leaves_no_trace_in_the_next(cache, channel):
    (leftover := cache / ".nltk_data.partial/wordnet").mkdir(parents=True)
    (leftover / "half").touch()
    channel.publish("nltk_data", "2022.05.27", CORPORA)
    assert [path.name for path in fetch("wordnet").iterdir()] == ["data.noun"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda package: package.write_bytes(b"other"), "does not match its checksum"),
        (lambda package: package.unlink(), "404"),
        (lambda package: package.with_name("repodata.json").unlink(), "conda-forge: "),
        (lambda package: package.with_name("repodata.json").write_text("{}"), "has no nltk_data"),
    ],
)
def test_a_failed_download_is_explained_and_not_cached(spoil, reason, cache, channel):
    spoil(channel.publish("nltk_data", "2022.05.27", CORPORA))
    with pytest.raises(UserError, match=f"Cannot download wordnet .NLTK: .*{reason}.*network"):
        fetch("wordnet")
    assert contents(cache) == {}


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean 'wordnet'"):
        fetch("WordNett")


def test_an_unusable_cache_is_named(cache):
    cache.touch()
    with pytest.raises(UserError, match=r"my cache.*THESAURUS_CACHE"):
        fetch("wordnet")


def test_a_cached_resource_needs_no_downloader(cache):
    (cache / "wordnet").mkdir(parents=True)
    script = (
        "import sys; from thesaurus_etl.io.resources import fetch;"
        "print(fetch('wordnet').name, {'nltk', 'rattler'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"wordnet set()\n"
