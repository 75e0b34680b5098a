"""A sentence-embedding model in ONNX form: fetched by name or read from a folder."""

import hashlib
import logging
import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from etl.arrays import Floats
from etl.errors import UserError

# Where models keep their weights. The quantised ones are 2.6 times as fast, and nearly as good.
WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
TOKENISER = "tokenizer.json"
MOST_TOKENS = 48  # a definition says what a thing is in its first sentence


class Encoder:
    def __init__(self, model: str, folder: Path) -> None:
        """`model` is a folder, relative to `folder`, or else a name on huggingface.co."""
        self.model, self.folder = model, folder
        local = folder / Path(model).expanduser()
        files = _in_folder(local) if local.is_dir() else _from_hub(model)
        if files is None:
            raise UserError(
                f"The embedding model '{model}' needs {TOKENISER} and one of {', '.join(WEIGHTS)}."
                " Name another in `embedding.model`."
            )
        self.files = files  # the weights and the tokeniser

    def __reduce__(self) -> tuple[Any, ...]:
        """Another machine finds the model for itself."""
        return _same_encoder, (self.model, self.folder, self.checksum)

    @cached_property
    def checksum(self) -> str:
        contents = b"".join(file.read_bytes() for file in self.files)
        return hashlib.sha256(contents).hexdigest()[:16]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the workers share out the cores
        try:
            tokeniser = Tokenizer.from_file(str(self.files[1]))
            session = onnxruntime.InferenceSession(self.files[0], options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower class
            raise UserError(f"Cannot load the embedding model '{self.model}': {error}") from None
        tokeniser.no_padding()
        tokeniser.enable_truncation(MOST_TOKENS)
        return tokeniser, session

    def encode(self, texts: Sequence[str]) -> Floats:
        """The mean of each text's token vectors, at length 1."""
        tokeniser, session = self._loaded
        names, vectors = [each.name for each in session.get_inputs()], []
        # One at a time: in a batch, a quantised model's vectors depend on the other texts.
        for text in texts:
            ids = np.array([tokeniser.encode(text).ids])
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vector = session.run(None, {name: inputs[name] for name in names})[0][0].mean(axis=0)
            vectors.append(vector / np.linalg.norm(vector))
        return np.array(vectors, np.float32)


@cache
def _same_encoder(model: str, folder: Path, checksum: str) -> Encoder:
    if (encoder := Encoder(model, folder)).checksum != checksum:
        raise UserError(
            f"The embedding model '{model}' in {encoder.files[1].parent} differs from the one"
            " that the build uses. Give every machine the same files."
        )
    return encoder


def _in_folder(folder: Path) -> tuple[Path, Path] | None:
    weights = next((folder / name for name in WEIGHTS if (folder / name).is_file()), None)
    return (weights, folder / TOKENISER) if weights and (folder / TOKENISER).is_file() else None


def _from_hub(model: str) -> tuple[Path, Path] | None:
    """Once the model is in the user's cache, the network is never asked again."""
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()  # they would show in cron's logs too
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        cached = hub.try_to_load_from_cache(model, TOKENISER)
        if isinstance(cached, str) and (files := _in_folder(Path(cached).parent)):
            return files
        offered = hub.list_repo_files(model)
        wanted = [TOKENISER, *[name for name in WEIGHTS if name in offered][:1]]
        return _in_folder(Path(hub.snapshot_download(model, allow_patterns=wanted)))
    except Exception as error:  # its own errors, its HTTP client's and the file system's
        raise UserError(
            f"The embedding model '{model}' is not a folder, and cannot be fetched from"
            f" huggingface.co ({type(error).__name__}). Set `embedding.model` to a folder that"
            ' holds it, or to "" to build without one.'
        ) from None
