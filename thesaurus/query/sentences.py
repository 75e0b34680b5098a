"""Finds sentences of the corpus that mention terms, without reading all of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations

import numpy as np
from sqlalchemy import ColumnElement, Connection, func, literal, or_, select

from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.tokens import PARAGRAPH_END, token, tokens

SENTENCES = 2
SHORTEST, LONGEST = 6, 60  # tokens in a sentence that is worth showing
MOST_MENTIONS = 100_000_000  # of a corpus with more, only a sample is searched
PAGES = (2, 8, 32, 128, 512)  # of documents: the server stops searching when one is full
_STOPS = (".", " .", "!", "?", PARAGRAPH_END)

Pattern = list[list[int]]  # the forms of each of a term's words


@dataclass(frozen=True)
class Example:
    terms: list[str]
    sentence: str


def examples(corpora: Sources, lexicon: Lexicon, terms: Terms) -> list[Example]:
    """Find sentences that have all the terms; failing those, sentences that have each."""
    if not corpora:
        return []
    share = MOST_MENTIONS / max(lexicon.frequencies.sum(), MOST_MENTIONS)
    last_hash = int(share * 0xFFFF).to_bytes(2) + b"\xff" * 32
    frequencies = np.where(terms.rows >= 0, lexicon.frequencies[terms.rows], 0)
    with corpora.engine.connect() as connection:
        patterns, stops = _patterns(connection, lexicon, terms)

        def having(places: Sequence[int]) -> list[Example]:
            # The rarest term rules out the most documents, so it is tested first.
            wanted = [patterns[at] for at in sorted(places, key=frequencies.__getitem__)]
            texts = _documents(connection, wanted, last_hash)
            firsts = (next(_matching(text, wanted, stops), None) for text in texts)
            found = _written(connection, [*islice(filter(None, firsts), SENTENCES)])
            return [Example([terms.labels[at] for at in places], each) for each in found]

        places = range(len(terms))
        if (together := having(places)) or len(terms) == 1:
            return together
        return [each for at in places for each in having([at])]


def _patterns(
    connection: Connection, lexicon: Lexicon, terms: Terms
) -> tuple[list[Pattern], list[int]]:
    """Return each term's pattern, and the forms that end a sentence."""
    form, words = tables.form, {word for key in terms.keys for word in key.split()}
    written = {word for label in terms.labels for word in tokens(label)}
    written |= {spelling for spelling, key in lexicon.spellings.items() if key in words}  # geese
    # An inflection seldom changes more than the last two letters.
    starts = {word[: max(3, len(word) - 2)] for word in words | written | set(_STOPS)}

    def begins(length: int, *starts: str) -> ColumnElement[bool]:
        start = func.lower(func.left(func.ltrim(form.c.text, " -"), max(3, length)))
        return start.in_([func.lower(each[: max(3, length)]) for each in starts])

    # One test rules out nearly every form, and spares it the others.
    query = select(form).where(begins(3, *starts), or_(*(begins(len(s), s) for s in starts)))
    found: dict[str, list[int]] = {word: [] for word in words}
    stops = []
    for number, text in copy.read(connection, query):
        if text in _STOPS:
            stops.append(number)
        if (word := lexicon.normaliser.token_key(token(text))) in found:
            found[word].append(number)
    return [[found[word] for word in key.split()] for key in terms.keys], stops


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
    mentions = []
    for pattern in patterns:
        starts = np.arange(max(0, len(text) - len(pattern) + 1))
        for step, forms in enumerate(pattern):
            starts = starts[np.isin(text[starts + step], forms)]
        mentions.append(starts)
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


def _written(connection: Connection, sentences: list[list[int]]) -> list[str]:
    form = tables.form
    used = copy.among(form.c.id, {each for sentence in sentences for each in sentence})
    texts = dict(copy.read(connection, select(form).where(used)))
    return [*dict.fromkeys("".join(map(texts.__getitem__, each)).strip() for each in sentences)]
