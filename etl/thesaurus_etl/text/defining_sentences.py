"""Finds the sentences and glossary entries that may define a term, in a block of tokens.

Markup is gone by now, but its shape stays: a `<dt>` or a table's first cell is a short paragraph
above its meaning, and a bold lead-in opens a paragraph.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.sentences import Sentences, Splitter
from thesaurus_etl.text.statements import NUMBERING, Shape, Statement, StatementReader
from thesaurus_etl.text.token_index import NAMELESS_FORMS, TokenIndex

NAME_TOKENS, SENTENCE_TOKENS = 12, 110  # at most
NEIGHBOURS = 4  # the headwords on each side that show whether one is in a glossary
# In sentences: how near its start a document has its title, and how long a section may be.
TITLE_REACH, SECTION_REACH = 8, 100
SEPARATORS = [":", " :", " -", " –", " —", "—", " --", "»"]


class Candidate(NamedTuple):
    term: int
    document: int
    start: int  # the first token of the quotation, in the block
    end: int
    text: str  # with a stand-in for any form that the index has no name for
    meaning: str  # the part that is not the name
    is_entry: bool  # of a glossary
    features: dict[str, float]


class DefinitionFinder:
    def __init__(self, index: TokenIndex) -> None:
        self._reader = reader = StatementReader(index.normaliser.language)
        self._splitter = splitter = Splitter(index, reader.wording.abbreviations)
        self._texts = [" _" if form in NAMELESS_FORMS else form for form in index.forms]
        self._is_verb = splitter.forms_spelt(reader.wording.verbs)
        self._is_separator = splitter.forms_among(SEPARATORS)
        self._names_glossary = splitter.forms_spelt(reader.wording.glossary)

    def find(self, forms: Ints, words: Ints, term_of: Callable[[str], int]) -> Iterator[Candidate]:
        """`term_of` gives the term that a name stands for, or -1."""
        sentences = self._splitter.split(forms, words)
        starts, ends, opens_paragraph, has_full_stop, documents = sentences

        def text(sentence: int) -> str:
            written = forms[starts[sentence] : ends[sentence]].tolist()
            return "".join(map(self._texts.__getitem__, written)).strip()

        is_heading = opens_paragraph & (ends - starts <= NAME_TOKENS)
        is_headword = is_heading & (documents == np.roll(documents, -1))
        is_headword &= has_full_stop != np.roll(opens_paragraph, -1)
        is_headword[-1:] = False
        headwords = {each: text(each) for each in np.flatnonzero(is_headword).tolist()}
        order = _alphabetical_order(headwords, is_headword & ~has_full_stop, sentences)
        titles = is_heading & _have(self._names_glossary[forms], starts, ends)
        is_in_glossary, is_in_section = _glossaries(titles, documents)

        may_define = _have(self._is_verb[forms], starts, ends) | opens_paragraph
        name_ends = np.minimum(ends, starts + NAME_TOKENS)
        may_define |= _have(self._is_separator[forms], starts, name_ends)
        may_define = (may_define | np.roll(is_headword, 1)) & (ends - starts <= SENTENCE_TOKENS)
        for sentence in np.flatnonzero(may_define).tolist():
            whole, above = text(sentence), headwords.get(sentence - 1, "")
            for term, statement, quoted, is_under in self._read(whole, above, term_of):
                start, end = self._span(forms, starts[sentence], whole, quoted)
                is_lead_in = statement.shape == Shape.LEAD_IN and opens_paragraph[sentence]
                features = self._reader.features(statement) | {
                    "opens_paragraph": opens_paragraph[sentence],
                    "is_under_name": is_under,
                    "alphabetical": order[sentence - 1] if is_under else 0,
                    "is_in_glossary": (is_under or is_lead_in) and is_in_glossary[sentence],
                    "is_in_glossary_section": is_in_section[sentence],
                }
                is_entry = _is_entry(statement, features)
                place = int(documents[sentence]), start, end
                yield Candidate(term, *place, quoted, statement.meaning, is_entry, features)

    def _read(
        self, sentence: str, above: str, term_of: Callable[[str], int]
    ) -> Iterator[tuple[int, Statement, str, bool]]:
        """Yield each term defined, how, the text to quote, and whether it is the headword."""

        def terms(names: str) -> list[int]:
            found = [*map(term_of, self._reader.names(names))]
            return [term for term in found if term >= 0]

        headword = _bare(above).rstrip(".: ")
        headed, defined = terms(headword) if headword else [], set()
        for statement, quoted in self._readings(_bare(sentence), headword if headed else ""):
            for term in terms(statement.names):
                if term not in defined and self._reader.is_quotable(quoted, statement.meaning):
                    yield term, statement, quoted, term in headed
                defined.add(term)

    def _readings(self, written: str, headword: str) -> Iterator[tuple[Statement, str]]:
        """Yield each way to read a sentence, with the part of it to quote."""
        sentence, is_title = written.rstrip(";, "), written[-1:].isalnum()
        for statement in self._reader.statements(sentence):
            if statement.shape == Shape.LEAD_IN:
                # "Background: A quasar is a…"
                inner = [] if is_title else self._reader.statements(statement.meaning)
                sentences = [each for each in inner if each.shape != Shape.LEAD_IN]
                yield from ((each, statement.meaning) for each in sentences or [statement])
            elif not is_title:
                yield statement, sentence
        if headword:
            yield Statement(Shape.HEADWORD, headword, sentence), sentence

    def _span(self, forms: Ints, start: int, sentence: str, part: str) -> tuple[int, int]:
        """Find the tokens of a part of the sentence that begins at `start`."""
        texts = [self._texts[form] for form in forms[start : start + SENTENCE_TOKENS].tolist()]
        ends = np.cumsum([*map(len, texts)]) - texts[0].startswith(" ")
        offset = sentence.rindex(part)
        first, last = np.searchsorted(ends, [offset + 1, offset + len(part)]).tolist()
        return int(start + first), int(start + last + 1)


def _bare(text: str) -> str:
    return NUMBERING.sub("", text, count=1)


def _have(is_wanted: Flags, starts: Ints, ends: Ints) -> Flags:
    """Tell which spans have a wanted token."""
    places = np.flatnonzero(is_wanted)
    return np.searchsorted(places, ends) > np.searchsorted(places, starts)


def _glossaries(titles: Flags, documents: Ints) -> tuple[Flags, Flags]:
    """Tell which sentences are in a document, and which in a section, with one of these titles."""
    places, firsts = np.arange(len(titles)), np.searchsorted(documents, documents)
    in_document = np.isin(documents, documents[titles & (places - firsts < TITLE_REACH)])
    last = np.maximum.accumulate(np.where(titles, places, -1))
    return in_document, in_document | (last >= np.maximum(firsts, places - SECTION_REACH))


def _alphabetical_order(texts: dict[int, str], is_line: Flags, sentences: Sentences) -> list[float]:
    """Give each headword the share of those around it that sort after the one before."""
    lines = np.flatnonzero(is_line & np.roll(sentences.has_full_stop, -1))
    shares = np.zeros(len(is_line))
    for run in np.split(lines, np.flatnonzero(np.diff(sentences.documents[lines])) + 1):
        if len(run) > 2 * NEIGHBOURS:
            names = [_bare(texts[each]).lower() for each in run.tolist()]
            rises = [True, *(first < second for first, second in pairwise(names))]
            window = np.ones(2 * NEIGHBOURS + 1)
            sums, sizes = (np.convolve(each, window, "same") for each in (rises, np.ones(len(run))))
            shares[run] = sums / sizes
    return list(shares.tolist())


def _is_entry(statement: Statement, features: dict[str, float]) -> bool:
    """Tell a glossary's entry from running text under a heading, and from a function's manual."""
    if statement.shape == Shape.MEANS and features["name_is_quoted"]:
        return bool(features["opens_paragraph"])  # as a law lists its terms
    has_headword = statement.shape <= Shape.LEAD_IN
    if features["is_in_glossary"] or (features["is_in_glossary_section"] and has_headword):
        return True
    has_article = features["is_indefinite"] or features["is_definite"]
    is_sentence = features["is_clause"] or features["restates_name"]
    return bool(has_headword and has_article and not (is_sentence or features["has_signature"]))
