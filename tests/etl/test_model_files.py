import hashlib
import json
import pickle
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import huggingface_hub
import numpy as np
import pytest
from huggingface_hub import constants

from tests.models import write_model
from thesaurus_etl.errors import UserError
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.text.languages.english import EMBEDDING_MODEL

OLD, NEW = "a" * 40, "b" * 40


class Hub(BaseHTTPRequestHandler):
    """Serves each commit's folder under any model's name, as huggingface.co would."""

    def do_GET(self):
        self.server.requests.append(self.path)
        parts = urlsplit(self.path).path.split("/")
        revision = parts[6 if parts[1] == "api" else 4]
        commit = self.server.main if revision == "main" else revision
        folder = self.server.folder / commit
        if parts[1] == "api":
            names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
            files = [{"type": "file", "path": name, "size": 1, "oid": OLD} for name in names]
            body = json.dumps(files).encode()
        elif (file := folder.joinpath(*parts[5:])).is_file():
            body = file.read_bytes()
        else:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


@pytest.fixture
def english(tmp_path):
    """The real files. Ask for them before `hub`."""
    return Encoder(EMBEDDING_MODEL.name, tmp_path).files


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.main, server.requests = tmp_path / "hub", OLD, []
        for seed, commit in enumerate((OLD, NEW)):
            write_model(server.folder / commit, "model.onnx_data", seed)
        api = huggingface_hub.HfApi(f"http://127.0.0.1:{server.server_port}", token=False)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", api.hf_hub_download)
        monkeypatch.setattr(huggingface_hub, "list_repo_files", api.list_repo_files)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def publish(files, folder):
    shutil.copytree(files.tokeniser.parent, folder)


@pytest.mark.parametrize("location", ["model.onnx_data", "Constant_7", "w" * 120, "w" * 200])
def test_external_weights_are_needed_and_checksummed(tmp_path, location):
    data = write_model(tmp_path, location)
    before = Encoder(".", tmp_path)
    b = np.fromfile(data, np.float32).reshape(-1, 8)[2]
    assert before.encode(["b"])[0] == pytest.approx(b / np.linalg.norm(b))
    data.write_bytes(data.read_bytes()[::-1])
    assert Encoder(".", tmp_path).checksum != before.checksum
    data.unlink()
    with pytest.raises(UserError, match=f"lacks .*{location}"):
        Encoder(".", tmp_path)


def test_external_weights_stay_in_the_models_folder(tmp_path):
    write_model(tmp_path / "model", "../../weights")
    with pytest.raises(UserError, match="outside its folder"):
        Encoder("model", tmp_path)


@pytest.mark.parametrize(
    "path",
    ["models/minilm", "encoders/a", "encodres/a", "minilm", "./a", "/a/b", "~no-one/a", "a" * 300],
)
def test_a_mistyped_folder_is_named_and_not_sent(tmp_path, hub, path):
    (tmp_path / "encoders").mkdir()
    with pytest.raises(UserError, match=r"`embedding\.model`") as refusal:
        Encoder(path, tmp_path)
    assert str(tmp_path / path) in str(refusal.value)
    assert hub.requests == []


def test_a_folder_has_no_revision(tmp_path):
    with pytest.raises(UserError, match=r"Remove `embedding\.revision`"):
        Encoder(".", tmp_path, "main")


def test_a_hub_model_is_fetched_whole_and_stays_as_it_is(tmp_path, hub):
    first = Encoder("acme/letters", tmp_path)
    assert np.array_equal(first.encode(["ab"]), Encoder(OLD, hub.folder).encode(["ab"]))
    hub.main, hub.requests = NEW, []
    for revision in ("main", OLD, None):
        assert Encoder("acme/letters", tmp_path, revision).checksum == first.checksum
    assert hub.requests == []
    assert Encoder("acme/letters", tmp_path, NEW).checksum == Encoder(NEW, hub.folder).checksum

    shutil.rmtree(tmp_path / "cache")  # as on a worker's machine
    assert pickle.loads(pickle.dumps(first)).files.commit == OLD


def test_a_download_that_lacks_external_weights_is_completed_at_its_commit(tmp_path, hub):
    first = Encoder("acme/letters", tmp_path, "main")
    first.files.external_data[0].unlink()
    hub.main = NEW
    assert Encoder("acme/letters", tmp_path).checksum == first.checksum


def test_a_wrong_revision_is_named(tmp_path, hub):
    with pytest.raises(UserError, match="Cannot fetch revision 'v9' of"):
        Encoder("acme/letters", tmp_path, "v9")


def test_the_default_model_is_a_fixed_commit_with_fixed_bytes(tmp_path, english, hub):
    publish(english, hub.folder / EMBEDDING_MODEL.commit)
    Encoder(EMBEDDING_MODEL.name, tmp_path, "main")  # another model, which the cache now holds
    default = Encoder(EMBEDDING_MODEL.name, tmp_path)
    assert default.checksum == "6ea94d8f890e7e0e"  # the key of the vectors that users have cached
    default.files.tokeniser.write_text("{}")
    with pytest.raises(UserError, match=r"checksum\. Delete .*/cache/models--Xenova--[\w-]+,"):
        Encoder(EMBEDDING_MODEL.name, tmp_path)


def test_the_default_models_bytes_serve_offline_from_another_commit(tmp_path, english, hub):
    hub.main = "c" * 40
    publish(english, hub.folder / hub.main)
    Encoder(EMBEDDING_MODEL.name, tmp_path, "main")
    hub.requests = []
    assert Encoder(EMBEDDING_MODEL.name, tmp_path).files.sha256() == english.sha256()
    assert hub.requests == []
