"""A sentence-embedding model in ONNX form."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_etl.arrays import Floats
from thesaurus_etl.errors import UserError
from thesaurus_etl.models.encoder_files import find_model

MOST_TOKENS = 48  # a definition says what a thing is in its first sentence


class Encoder:
    def __init__(self, model: str, folder: Path, revision: str | None = None) -> None:
        """`model` is a folder, relative to `folder`, or else a name on huggingface.co."""
        self.model, self.folder = model, folder
        try:
            self.files = find_model(model, folder, revision)
            self.checksum = self.files.sha256()[:16]
        except OSError as error:
            raise UserError(
                f"Cannot read {error.filename}: {error.strerror}. Check `embedding.model`."
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the name and commit alone, so that another machine finds its own copy."""
        return _same_encoder, (self.model, self.folder, self.files.commit, self.checksum)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the workers share out the cores
        try:
            tokeniser = Tokenizer.from_file(str(self.files.tokeniser))
            session = onnxruntime.InferenceSession(
                self.files.weights, options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a narrower class
            raise UserError(f"Cannot load the embedding model '{self.model}': {error}") from None
        tokeniser.no_padding()
        tokeniser.enable_truncation(MOST_TOKENS)
        return tokeniser, session

    def encode(self, texts: Sequence[str]) -> Floats:
        """Embed each text as the mean of its token vectors, scaled to length 1."""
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
def _same_encoder(model: str, folder: Path, commit: str | None, checksum: str) -> Encoder:
    if (encoder := Encoder(model, folder, commit)).checksum != checksum:
        raise UserError(
            f"The embedding model '{model}' in {encoder.files.tokeniser.parent} differs from the"
            " one that the build uses. Give every machine the same files."
        )
    return encoder
