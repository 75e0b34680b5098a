"""The senses of a term that has several, and the qualifiers that tell them apart."""

from typing import NamedTuple

from thesaurus.model.spelling import words


class Sense(NamedTuple):
    """What sets a row of a draft apart from the others that have its label."""

    qualifier: str | None  # None for a reading of an acronym, which its expansion names
    contexts: tuple[str, ...] = ()  # the keys of words that go with it, the most telling first


def qualified_key(key: str, qualifier: str) -> str:
    """Make the key of one sense, which no phrase has: "bass (guitar)" is not "bass guitar"."""
    return f"{key}\n{' '.join(words(qualifier))}"


def bare_key(key: str) -> str:
    """Find the key of the word that a sense is of. Any other key is its own."""
    return key.partition("\n")[0]


def is_qualified(key: str) -> bool:
    """Tell whether a key is one sense's. That of a listed "Earth (planet)" is just "earth"."""
    return "\n" in key
