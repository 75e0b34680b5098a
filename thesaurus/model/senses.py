"""The senses of a term that has several, and the qualifiers that tell them apart."""

from typing import NamedTuple


class Sense(NamedTuple):
    """What sets a row of a draft apart from the others that have its label."""

    qualifier: str | None  # None for a reading of an acronym, which its expansion names
    contexts: tuple[str, ...] = ()  # the keys of words that go with it, the most telling first
