"""A tiny ONNX encoder whose only tensor, a table of letters' vectors, lies in an external file."""

import string

import numpy as np
from tokenizers import Tokenizer, models

FLOAT, INT64, EXTERNAL = 1, 7, 1


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def message(*fields):
    """Protobuf's encoding of these pairs of a field's number and its value."""
    encoded = b""
    for number, value in fields:
        if isinstance(value, int):
            encoded += varint(number * 8) + varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += varint(number * 8 + 2) + varint(len(data)) + data
    return encoded


def tensor_named(name, kind):
    return message((1, name), (2, message((1, message((1, kind))))))


def write_model(folder, location, seed=0):
    """Returns the file of the external weights."""
    letters = {letter: number for number, letter in enumerate("?" + string.ascii_lowercase)}
    table = np.random.default_rng(seed).normal(size=(len(letters), 8)).astype(np.float32)
    stored = message((1, "location"), (2, location))
    tensor = message((1, len(table)), (1, 8), (2, FLOAT), (8, "t"), (13, stored), (14, EXTERNAL))
    graph = message(
        (1, message((1, "t"), (1, "input_ids"), (2, "vectors"), (4, "Gather"))),
        (2, "letters"),
        (5, tensor),
        (11, tensor_named("input_ids", INT64)),
        (12, tensor_named("vectors", FLOAT)),
    )
    metadata = message((1, "location"), (2, "Berlin"))  # which names no file
    model = message((1, 8), (7, graph), (8, message((2, 13))), (14, metadata))
    (folder / "onnx").mkdir(parents=True)
    (folder / "onnx/model.onnx").write_bytes(model)
    table.tofile(folder / "onnx" / location)
    Tokenizer(models.BPE(letters, [], unk_token="?")).save(str(folder / "tokenizer.json"))
    return folder / "onnx" / location
