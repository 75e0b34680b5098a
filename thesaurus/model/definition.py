"""A definition, and where it comes from."""

from typing import Literal, NamedTuple

Origin = Literal["dictionary", "glossary", "sentence", "model", "editor", "imported"]
BEST_FIRST = ("glossary", "sentence", "dictionary", "model")
QUOTED = ("glossary", "sentence", "model")  # a language model may repeat the sentences it was sent
BY_MODEL = "The definition was written by a language model."  # a note in SKOS


class Definition(NamedTuple):
    text: str
    origin: Origin
    document: bytes | None = None  # the hash of the one that it is quoted or written from
