"""Finds an ONNX model's files: in a folder, in the user's cache, or on huggingface.co."""

import hashlib
import logging
import mmap
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from thesaurus_etl.errors import UserError
from thesaurus_etl.text.languages import LANGUAGES
from thesaurus_etl.text.languages.language import EmbeddingModel

# Where models keep their weights. The quantised ones are 2.6 times as fast, and nearly as good.
WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
TOKENISER = "tokenizer.json"

_PINNED = [each.embedding_model for each in LANGUAGES.values() if each.embedding_model]

# In protobuf: a tensor's `external_data` (field 13) with the key "location", then the length
# of its value, seven bits to a byte.
_LOCATION = re.compile(
    rb"\x0a\x08location\x12(?:(?<=\x6a.{12})|(?<=\x6a.{13}))([\x80-\xff]?[\x01-\x7f])", re.DOTALL
)


class ModelFiles(NamedTuple):
    weights: Path
    tokeniser: Path
    external_data: tuple[Path, ...]  # tensors that lie beside the weights, as in model.onnx_data
    commit: str | None = None  # on huggingface.co

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.weights, self.tokeniser, *self.external_data

    @property
    def missing(self) -> list[Path]:
        return [path for path in self.external_data if not path.is_file()]

    def sha256(self) -> str:
        """The checksum of all the files, end to end."""
        digest = hashlib.sha256()
        for path in self.paths:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()


def find_model(model: str, folder: Path, revision: str | None) -> ModelFiles:
    """Find `model` as a folder, relative to `folder`, or else as a name on huggingface.co."""
    local = folder / os.path.expanduser(model)  # noqa: PTH111 - pathlib's raises for a wrong user
    if local.is_dir():
        if revision:
            raise UserError(
                f"The embedding model '{model}' is the folder {local}, which has no revisions."
                " Remove `embedding.revision`."
            )
        return _complete(model, _in_folder(local))
    for pinned in _PINNED:
        if model == pinned.name and revision in (None, pinned.commit):
            return _verified(pinned)
    if snapshot := _snapshot(model, revision):
        files = _in_folder(snapshot, snapshot.name)
        return files if files and not files.missing else _download(model, snapshot.name)
    if revision is None and _seems_a_path(model, folder):
        raise UserError(
            f"The embedding model '{model}' is not a folder: there is none at {local}. Correct"
            " `embedding.model`. If it is a name on huggingface.co, set `embedding.revision`"
            ' to one of its commits, or to "main".'
        )
    return _download(model, revision or "main")


def _seems_a_path(model: str, folder: Path) -> bool:
    """Tell a mistyped path from OWNER/NAME, so that no stranger's model is fetched for it."""
    if not (parts := re.fullmatch(r"(\w[\w.-]*)/(\w[\w.-]*)", model)):
        return True
    folders = ["models", *(path.name for path in folder.iterdir() if path.is_dir())]
    return bool(get_close_matches(parts[1], folders, cutoff=0.8))


def _verified(model: EmbeddingModel) -> ModelFiles:
    """Find or download the files that have a pinned model's checksum."""
    for revision in (model.commit, "main"):  # another commit may hold the same bytes
        snapshot = _snapshot(model.name, revision)
        files = _in_folder(snapshot) if snapshot else None
        if files and not files.missing and files.sha256() == model.sha256:
            return files
    files = _download(model.name, model.commit)
    if files.sha256() != model.sha256:
        raise UserError(
            f"The embedding model '{model.name}' does not match its checksum. Delete"
            f" {files.tokeniser.parents[2]}, so that it is downloaded again."
        )
    return files


def _in_folder(folder: Path, commit: str | None = None) -> ModelFiles | None:
    weights = next((folder / name for name in WEIGHTS if (folder / name).is_file()), None)
    if weights and (folder / TOKENISER).is_file():
        return ModelFiles(weights, folder / TOKENISER, _external_data(weights), commit)
    return None


def _external_data(weights: Path) -> tuple[Path, ...]:
    """Find the files that the model's tensors name. Exporters agree on no pattern for them."""
    if not weights.stat().st_size:
        return ()
    with weights.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        names = {data[at.end() : at.end() + _varint(at[1])] for at in _LOCATION.finditer(data)}
    locations = sorted(PurePosixPath(os.fsdecode(name)) for name in names)
    for location in locations:
        if location.is_absolute() or ".." in location.parts:
            raise UserError(
                f"{weights} keeps weights in '{location}', outside its folder. Export the model"
                " again, or name another in `embedding.model`."
            )
    return tuple(weights.parent / location for location in locations)


def _varint(data: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(data))


def _complete(model: str, files: ModelFiles | None) -> ModelFiles:
    if files is None:
        raise UserError(
            f"The embedding model '{model}' needs {TOKENISER} and one of {', '.join(WEIGHTS)}."
            " Name another in `embedding.model`."
        )
    if files.missing:
        raise UserError(
            f"The embedding model '{model}' lacks {files.missing[0]}, which holds weights of"
            f" {files.weights.name}. Copy it there, or name another in `embedding.model`."
        )
    return files


def _snapshot(model: str, revision: str | None) -> Path | None:
    """Find the revision's folder in the user's cache, offline. Its name is the commit."""
    from huggingface_hub import try_to_load_from_cache

    with suppress(ValueError):  # not the shape of a name
        if isinstance(cached := try_to_load_from_cache(model, TOKENISER, revision=revision), str):
            return Path(cached).parent
    return None


def _download(model: str, revision: str) -> ModelFiles:
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()  # they would show in cron's logs too
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        snapshot = Path(hub.hf_hub_download(model, TOKENISER, revision=revision)).parent
        commit = snapshot.name  # a branch may move meanwhile
        offered = hub.list_repo_files(model, revision=commit)
        if weights := next((name for name in WEIGHTS if name in offered), None):
            for path in _external_data(Path(hub.hf_hub_download(model, weights, revision=commit))):
                hub.hf_hub_download(model, path.relative_to(snapshot).as_posix(), revision=commit)
    except UserError:
        raise
    except Exception as error:  # its own errors, its HTTP client's and the file system's
        raise UserError(
            f"Cannot fetch revision '{revision}' of the embedding model '{model}' from"
            f" huggingface.co ({type(error).__name__}). Check the name, the revision and the"
            ' network, or set `embedding.model` to a folder, or to "" to build without one.'
        ) from None
    return _complete(model, _in_folder(snapshot, commit))
