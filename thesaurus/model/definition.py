"""A definition, and where it comes from."""

from typing import Literal, NamedTuple

Origin = Literal["dictionary", "glossary", "sentence", "editor", "imported"]
QUOTED = ("glossary", "sentence")


class Definition(NamedTuple):
    text: str
    origin: Origin
    document: bytes | None = None  # the hash of the one that it is quoted from
