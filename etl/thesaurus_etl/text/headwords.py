"""Finds the short lines that head an entry, and the glossaries that they may be in.

Markup is gone by now, but its shape stays: a `<dt>` or a table's first cell is a short paragraph
above its meaning.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.sentences import Sentences, Splitter
from thesaurus_etl.text.signatures import declared_names
from thesaurus_etl.text.statements import unnumbered

NAME_TOKENS = 12  # at most
NEIGHBOURS = 4  # the headwords on each side that show whether one is in a glossary
# In sentences: how near its start a document has its title, and how long a section may be.
TITLE_REACH, SECTION_REACH = 8, 100
_NUMBERED = re.compile(r"^\S+ \d")
_NOTE = re.compile(r"^\w+: .*[^.]$| \d+\.\d+\.?$")  # "Default: None", "New in version 3.2."


class Headword(NamedTuple):
    text: str
    declared: list[str]  # the names, if it is a signature
    notes: int  # how many lines stand between it and the meaning
    alphabetical: float  # the share of the headwords around it that sort after the one before

    @property
    def names(self) -> list[str]:
        return self.declared or [self.text]

    def features(self, name: str) -> dict[str, float]:
        """Describe it as the heading of one of its names."""
        return {
            "is_under_name": bool(self.text),
            "has_signature": bool(self.declared),
            "has_keyword": not self.text.startswith(self.names[0]),
            "qualifiers": self.declared.index(name) if name in self.declared else 0,
            "notes": self.notes,
            "alphabetical": self.alphabetical,
        }


class Layout(NamedTuple):
    """Where the entries of a block are. The arrays have an item for each sentence."""

    above: dict[int, Headword]  # by the sentence that would be its meaning
    is_in_title: Flags
    is_in_glossary: Flags
    is_in_glossary_section: Flags


class LayoutReader:
    def __init__(self, splitter: Splitter, glossary_words: str) -> None:
        self._names_glossary = splitter.forms_spelt(glossary_words)
        self._glossary_words = glossary_words.split()
        self._opens_bracket = splitter.index.forms_among(["(", " ("])

    def read(self, forms: Ints, sentences: Sentences, text: Callable[[int], str]) -> Layout:
        """`text` gives a sentence as it is written."""
        starts, ends, opens_paragraph, has_full_stop, documents = sentences
        is_heading = opens_paragraph & (ends - starts <= NAME_TOKENS)
        may_be_call = sentences.have(self._opens_bracket[forms], NAME_TOKENS) & ~has_full_stop
        is_line = is_heading | (opens_paragraph & may_be_call)
        is_line &= np.diff(documents, append=-1) == 0  # more of its document follows
        closes_paragraph = np.roll(opens_paragraph, -1)
        # "Silo. A tower…" has its headword in the same paragraph.
        is_headword = is_line & (has_full_stop != closes_paragraph)
        texts = {each: unnumbered(text(each)) for each in np.flatnonzero(is_line).tolist()}
        order = _alphabetical_order(texts, is_headword & is_heading & ~has_full_stop, sentences)

        above: dict[int, Headword] = {}
        for line, written in texts.items():
            declared = declared_names(written) if is_headword[line] else []
            is_note = is_heading[line] and closes_paragraph[line] and _NOTE.search(written)
            if is_note and not declared and line in above:
                head = above.pop(line)
                above[line + 1] = head._replace(notes=head.notes + 1)
            elif is_headword[line] and (declared or is_heading[line]):
                above[line + 1] = Headword(written.rstrip(".: "), declared, 0, order[line])

        places, firsts = np.arange(len(starts)), np.searchsorted(documents, documents)
        is_in_title = places - firsts < TITLE_REACH
        titles = is_heading & sentences.have(self._names_glossary[forms])
        early = np.flatnonzero(titles & is_in_title).tolist()
        whole = [each for each in early if self._is_title_of_glossary(text(each))]
        in_document = np.isin(documents, documents[whole])
        last = np.maximum.accumulate(np.where(titles, places, -1))
        in_section = in_document | (last >= np.maximum(firsts, places - SECTION_REACH))
        return Layout(above, is_in_title, in_document, in_section)

    def _is_title_of_glossary(self, heading: str) -> bool:
        """Accept "Glossary of grains" or "Definitions", but not "Table definitions"."""
        # "Article 2 Definitions" is only a section, however early it comes.
        words, listed = re.findall(r"\w+", heading.lower()), self._glossary_words
        return not _NUMBERED.search(heading) and (listed[0] in words or {*words} <= {*listed})


def _alphabetical_order(texts: dict[int, str], is_line: Flags, sentences: Sentences) -> Floats:
    lines = np.flatnonzero(is_line & np.roll(sentences.has_full_stop, -1))
    shares = np.zeros(len(is_line))
    for run in np.split(lines, np.flatnonzero(np.diff(sentences.documents[lines])) + 1):
        if len(run) > 2 * NEIGHBOURS:
            names = [texts[each].lower() for each in run.tolist()]
            rises = [True, *(first < second for first, second in pairwise(names))]
            window = np.ones(2 * NEIGHBOURS + 1)
            sums, sizes = (np.convolve(each, window, "same") for each in (rises, np.ones(len(run))))
            shares[run] = sums / sizes
    return shares
