"""Finds the sentences and entries that may define a term, in a block of tokens."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.headwords import Headword, LayoutReader
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.sentence_sieve import Sieve
from thesaurus_etl.text.sentences import Splitter
from thesaurus_etl.text.statements import Shape, Statement, StatementReader, unnumbered
from thesaurus_etl.text.token_index import NAMELESS_FORMS, TokenIndex

SENTENCE_TOKENS = 110  # at most
NO_HEADWORD = Headword("", [], 0, 0)


class Candidate(NamedTuple):
    term: int
    document: int
    start: int  # the first token of the quotation, in the block
    end: int
    text: str  # with a stand-in for any form that the index has no name for
    meaning: str  # the part that is not the name
    name: str  # of the term, as it is written here
    is_entry: bool  # of a glossary
    features: dict[str, float]


class DefinitionFinder:
    def __init__(self, index: TokenIndex) -> None:
        self._reader = reader = StatementReader(index.normaliser.language)
        self._splitter = splitter = Splitter(index, reader.wording.abbreviations)
        self._texts = [" _" if form in NAMELESS_FORMS else form for form in index.forms]
        self._sieve = Sieve(index, splitter, reader)
        self._layout = LayoutReader(splitter, reader.wording.glossary)

    def find(
        self, forms: Ints, words: Ints, mentions: Mentions, term_of: Callable[[str], int]
    ) -> Iterator[Candidate]:
        """`mentions` are of the terms. `term_of` gives the term that a name stands for, or -1."""
        sentences = self._splitter.split(forms, words)
        starts, ends, opens_paragraph, _, documents = sentences

        def text(sentence: int) -> str:
            written = forms[starts[sentence] : ends[sentence]].tolist()
            return "".join(map(self._texts.__getitem__, written)).strip()

        @cache
        def named(written: str) -> dict[int, str]:
            found = {term_of(name): name for name in self._reader.names(written)}
            found.pop(-1, None)
            return found

        layout = self._layout.read(forms, sentences, text)
        headed = {at: each for at, each in layout.above.items() if any(map(named, each.names))}
        may_define = self._sieve.passes(forms, sentences, mentions)
        may_define[[*headed]] = True
        for sentence in np.flatnonzero(may_define & (ends - starts <= SENTENCE_TOKENS)).tolist():
            whole, above = text(sentence), headed.get(sentence, NO_HEADWORD)
            for term, name, statement, quoted in self._read(whole, above, named):
                start, end = self._span(forms, starts[sentence], whole, quoted)
                is_under = any(term in named(each) for each in above.names)
                is_lead_in = statement.shape == Shape.LEAD_IN and opens_paragraph[sentence]
                features = {
                    **self._reader.features(statement),
                    **(above if is_under else NO_HEADWORD).features(name),
                    "opens_paragraph": opens_paragraph[sentence],
                    "is_in_title": layout.is_in_title[sentence],
                    "is_in_glossary": (is_under or is_lead_in) and layout.is_in_glossary[sentence],
                    "is_in_glossary_section": layout.is_in_glossary_section[sentence],
                }
                is_entry = _is_entry(statement, features)
                place = int(documents[sentence]), start, end
                yield Candidate(term, *place, quoted, statement.meaning, name, is_entry, features)

    def _read(
        self, sentence: str, above: Headword, named: Callable[[str], dict[int, str]]
    ) -> Iterator[tuple[int, str, Statement, str]]:
        """Yield each term defined, its name, how it is defined, and the text to quote."""
        defined = set()
        for statement, quoted in self._readings(unnumbered(sentence), above):
            for term, name in named(statement.names).items():
                if term not in defined and self._reader.is_quotable(quoted, statement):
                    yield term, name, statement, quoted
                defined.add(term)

    def _readings(self, written: str, above: Headword) -> Iterator[tuple[Statement, str]]:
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
        if above.text and not sentence.endswith(")"):  # as another signature does, or an index
            for names in above.names:
                yield Statement(Shape.HEADWORD, names, sentence), sentence

    def _span(self, forms: Ints, start: int, sentence: str, part: str) -> tuple[int, int]:
        """Find the tokens of a part of the sentence that begins at `start`."""
        texts = [self._texts[form] for form in forms[start : start + SENTENCE_TOKENS].tolist()]
        ends = np.cumsum([*map(len, texts)]) - texts[0].startswith(" ")
        offset = sentence.rindex(part)
        first, last = np.searchsorted(ends, [offset + 1, offset + len(part)]).tolist()
        return int(start + first), int(start + last + 1)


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
