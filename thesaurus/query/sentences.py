"""Finds sentences of the corpus that mention terms, without reading all of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, permutations

import numpy as np
from sqlalchemy import ColumnElement, Connection, func, literal, or_, select

from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.query.senses import Sense, senses_of
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.tokens import PARAGRAPH_END, token, tokens

SENTENCES = 2
COMPARED = 12  # sentences, of which a sense shows the most telling
SURE_MARGIN = 3  # context words; among sentences that have as many, the shorter wins
SHORTEST, LONGEST = 6, 60  # tokens in a sentence that is worth showing
MOST_MENTIONS = 100_000_000  # of a corpus with more, only a sample is searched
PAGES = (2, 8, 32, 128, 512)  # of documents: the server stops searching when one is full
_STOPS = (".", " .", "!", "?", PARAGRAPH_END)

Pattern = list[list[int]]  # the forms of each of a term's words


@dataclass(frozen=True)
class Example:
    terms: list[str]
    sentence: str
    sense: str | None = None  # of its term, if it was looked for as one
    mentions: list[str] = field(default_factory=list)  # the terms, as the sentence writes them


def examples(corpora: Sources, lexicon: Lexicon, texts: Sequence[str]) -> list[Example]:
    """Find sentences that have all the terms; failing those, sentences that have each.

    A word that has several senses gets its own for each that the text names.
    """
    if not corpora:
        return []
    share = MOST_MENTIONS / max(lexicon.frequencies.sum(), MOST_MENTIONS)
    last_hash = int(share * 0xFFFF).to_bytes(2) + b"\xff" * 32
    with corpora.engine.connect() as connection:
        senses = [senses_of(connection, text) for text in texts]
        words = [own[0].word if own else text for text, own in zip(texts, senses, strict=True)]
        terms = lexicon.typed_terms(words)
        frequencies = np.where(terms.rows >= 0, lexicon.frequencies[terms.rows], 0)
        contexts = {word for own in senses for sense in own for word in sense.contexts}
        forms, stops = _forms(connection, lexicon, terms, contexts)
        patterns = [[forms[word] for word in key.split()] for key in terms.keys]

        def having(places: Sequence[int]) -> list[Example]:
            # The rarest term rules out the most documents, so it is tested first.
            wanted = [patterns[at] for at in sorted(places, key=frequencies.__getitem__)]
            texts = _documents(connection, wanted, last_hash)
            firsts = (next(_matching(text, wanted, stops), None) for text in texts)
            found = _written(connection, [*islice(filter(None, firsts), SENTENCES)], wanted)
            labels = [terms.labels[at] for at in places]
            return [Example(labels, each, None, mentions) for each, mentions in found.items()]

        def in_sense(at: int, sense: Sense) -> list[Example]:
            own = {form for word in sense.contexts for form in forms[word]}
            others = {f for s in senses[at] if s != sense for w in s.contexts for f in forms[w]}
            own, others = own.difference(others, *patterns[at]), others - own
            wanted = [patterns[at], [sorted(own)]] if own else [patterns[at]]
            texts = _documents(connection, wanted, last_hash)
            sentences = (_matching(text, [patterns[at]], stops) for text in texts)
            found = _written(connection, _most_telling(sentences, own, others), [patterns[at]])
            return [
                Example([terms.labels[at]], each, sense.name, own) for each, own in found.items()
            ]

        def alone(at: int) -> list[Example]:
            named = [sense for sense in senses[at] if sense.is_named]
            return [each for s in named for each in in_sense(at, s)] if named else having([at])

        places = range(len(terms))
        together = having(places) if len(terms) > 1 else []
        return together or [each for at in places for each in alone(at)]


def _most_telling(
    documents: Iterable[Iterable[list[int]]], own: set[int], others: set[int]
) -> list[list[int]]:
    """Pick the sentences that have most of a sense's contexts and least of the others'.

    A sense that has no contexts takes those that have none of the others'.
    """

    def margin(sentence: list[int]) -> int:
        return len(own.intersection(sentence)) - 2 * len(others.intersection(sentence))

    bests = (max(sentences, key=margin, default=[]) for sentences in documents)
    fitting = islice((each for each in bests if each and margin(each) >= bool(own)), COMPARED)
    return sorted(fitting, key=lambda each: (-min(margin(each), SURE_MARGIN), len(each)))[
        :SENTENCES
    ]


def _forms(
    connection: Connection, lexicon: Lexicon, terms: Terms, contexts: set[str]
) -> tuple[dict[str, list[int]], list[int]]:
    """Find the forms of each word of the terms and contexts, and those that end a sentence."""
    form, words = tables.form, contexts.union(*(key.split() for key in terms.keys))
    written = {word for label in terms.labels for word in tokens(label)}
    written |= {spelling for spelling, key in lexicon.spellings.items() if key in words}  # geese
    # An inflection seldom changes more than the last two letters.
    starts = {word[: max(3, len(word) - 2)] for word in words | written | set(_STOPS)}

    def begins(length: int, *starts: str) -> ColumnElement[bool]:
        start = func.lower(func.left(func.ltrim(form.c.text, " -"), max(3, length)))
        return start.in_([func.lower(each[: max(3, length)]) for each in starts])

    # One test rules out nearly every form, and spares it the others.
    by_length = (begins(length, *own) for length, own in groupby(sorted(starts, key=len), len))
    query = select(form).where(begins(3, *starts), or_(*by_length))
    found: dict[str, list[int]] = {word: [] for word in words}
    stops = []
    for number, text in copy.read(connection, query):
        if text in _STOPS:
            stops.append(number)
        if (word := lexicon.normaliser.token_key(token(text))) in found:
            found[word].append(number)
    return found, stops


def _documents(connection: Connection, patterns: list[Pattern], last_hash: bytes) -> Iterator[Ints]:
    """Yield the documents that have all the words, in order of hash."""
    document, after = tables.document, b""
    words = [forms for pattern in patterns for forms in pattern]
    # A plain test would be estimated, and the planner then reads every document and sorts them.
    tests = (func.arrayoverlap(document.c.forms, literal(each, tables.INTEGERS)) for each in words)
    query = select(*document.c["hash", "forms"]).where(document.c.hash <= last_hash, *tests)
    for size in PAGES if words and all(words) else ():
        page = query.where(document.c.hash > after).order_by(document.c.hash).limit(size)
        found = list(copy.read(connection, page))
        yield from (text for _, text in found)
        if len(found) < size:
            return
        after = found[-1][0]


def _matching(text: Ints, patterns: list[Pattern], stops: Sequence[int]) -> Iterator[list[int]]:
    mentions = [_starts(text, pattern) for pattern in patterns]
    # "United States" is no mention of "state".
    for inner, outer in permutations(range(len(patterns)), 2):
        if (room := len(patterns[outer]) - len(patterns[inner])) > 0:
            inside = mentions[outer][:, None] + np.arange(room + 1)
            mentions[inner] = np.setdiff1d(mentions[inner], inside)
    bounds = np.r_[0, np.flatnonzero(np.isin(text, stops)) + 1, len(text)]
    shared = np.arange(len(bounds))
    for starts in mentions:
        shared = np.intersect1d(shared, np.searchsorted(bounds, starts, "right") - 1)
    for number in shared:
        if SHORTEST <= bounds[number + 1] - bounds[number] <= LONGEST:
            yield text[bounds[number] : bounds[number + 1]].tolist()


def _starts(text: Ints, pattern: Pattern) -> Ints:
    starts: Ints = np.arange(max(0, len(text) - len(pattern) + 1))
    for step, forms in enumerate(pattern):
        starts = starts[np.isin(text[starts + step], forms)]
    return starts


def _written(
    connection: Connection, sentences: list[list[int]], patterns: list[Pattern]
) -> dict[str, list[str]]:
    """Write each sentence, and its mentions of the patterns."""
    form = tables.form
    used = copy.among(form.c.id, {each for sentence in sentences for each in sentence})
    texts = dict(copy.read(connection, select(form).where(used)))

    def written(forms: list[int]) -> str:
        return "".join(map(texts.__getitem__, forms)).strip()

    def mentions(forms: list[int]) -> Iterator[str]:
        for pattern in patterns:
            for start in _starts(np.array(forms), pattern).tolist():
                yield written(forms[start : start + len(pattern)]).lstrip("-")

    return {written(each): [*dict.fromkeys(mentions(each))] for each in sentences}
