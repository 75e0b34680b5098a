"""What is published about each term, beside its label and frequency."""

from thesaurus.model.draft import TermFacts, TermKind
from thesaurus.model.lexicon import Lexicon
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.normaliser import unqualified
from thesaurus_etl.text.token_classes import PartOfSpeech

LONGEST_ACRONYM = 8


def term_facts(lexicon: Lexicon, rows: Ints, is_instance: Flags | None = None) -> list[TermFacts]:
    """`is_instance` has an item for each of the rows, if it is known."""
    terms = map(lexicon.records().__getitem__, rows.tolist())
    flags = [None] * len(rows) if is_instance is None else is_instance.tolist()
    return [
        TermFacts(term.probability, term.documents, _kind(term.label, term.part_of_speech), flag)
        for term, flag in zip(terms, flags, strict=True)
    ]


def _kind(label: str, part_of_speech: PartOfSpeech) -> TermKind:
    """
    >>> [_kind(label, PartOfSpeech.NAME) for label in ("mRNA", "TCP/IP", "Milky Way", "O_RDONLY")]
    ['acronym', 'acronym', 'name', 'name']
    """
    if is_acronym(label):
        return "acronym"
    return "name" if part_of_speech == PartOfSpeech.NAME else "term"


def is_acronym(label: str) -> bool:
    letters = unqualified(label)
    is_short = len(letters) <= LONGEST_ACRONYM and not {" ", "_"} & {*letters}
    return is_short and sum(map(str.isupper, letters)) >= max(2, len(letters) / 2)
