"""The project's parses: those that came with a corpus, and spaCy's of a sample of the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TypeVar

import numpy as np
from sqlalchemy import Engine, case, delete, exists, select
from sqlalchemy.dialects.postgresql import distinct_on

from thesaurus.corpus.corpus import Corpus, as_blocks
from thesaurus.corpus.forms import stored_forms
from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.workers import slices
from thesaurus.store import copy, tables
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Ints
from thesaurus_etl.errors import UserError
from thesaurus_etl.hashing import hashes
from thesaurus_etl.models.parsing.packing import Packed, Parses, unpack
from thesaurus_etl.models.parsing.parser import Parser
from thesaurus_etl.models.parsing.sampling import sample_sentences
from thesaurus_etl.progress import track
from thesaurus_etl.text.token_index import DOCUMENT_END

log = logging.getLogger(__name__)
T = TypeVar("T")

BATCH_TOKENS = 1_000_000
COMMITTED_SENTENCES = 500  # about a second's work, which is all that a killed worker loses
_IS_SAMPLE = tables.stage.c.kind == "parses"


@dataclass(frozen=True)
class ParsedCorpus:
    corpus: Corpus
    sample_id: int | None  # the stage of `parse_sample`, if the project parses a sample

    def __iter__(self) -> Iterator[Parses]:
        stored = self.corpus.sources.read(select(tables.stage.c.id).where(_IS_SAMPLE))
        if self.sample_id is not None and (self.sample_id,) not in [*stored]:
            raise UserError(
                "This needs the published build's parses, which a later build has replaced. Put"
                " back its inputs and run `thesaurus build`, or publish a later build."
            )
        given, made = tables.annotation, tables.parse
        places = {source_id: place for place, source_id in enumerate(self.corpus.sources.ids)}
        # A document counts once, however many sources have it.
        annotated = (
            select(*given.c[Packed._fields])
            .ext(distinct_on(given.c.hash))
            .order_by(given.c.hash, given.c.parsed.desc(), case(places, value=given.c.source_id))
        )
        sampled = [] if self.sample_id is None else [select(*made.c[Packed._fields])]
        for query in (annotated, *sampled):
            rows = map(Packed._make, self.corpus.sources.read(query))
            yield from map(unpack, track(_batches(rows, lambda row: len(row.heads)), "parses"))


def parse_sample(corpus: Corpus, lexicon: Lexicon, parser: Parser, tokens: int) -> Result:
    """Make the stored parses those of a sample of this size, parsing only what is new."""
    engine, sample = corpus.sources.engine, _sample(corpus, lexicon, tokens)
    missing = sorted(sample.keys() - keep_parses(engine, parser.identity, sample))
    log.info("Parsing %s of %s sampled sentences", f"{len(missing):,}", f"{len(sample):,}")
    batches = [missing[part] for part in slices(len(missing), COMMITTED_SENTENCES)]
    texts = ([sample[mark] for mark in batch] for batch in batches)
    results = corpus.workers.map(parser.parse, texts, interpreted=True)
    for batch, parsed in zip(batches, track(results, "parsing", len(batches)), strict=True):
        rows = ((parser.identity, mark, *row) for mark, row in zip(batch, parsed, strict=True))
        with engine.begin() as connection:
            copy.write(connection, tables.parse, rows)
    return Result({"sentences": len(sample), "parsed now": len(missing)})


def keep_parses(engine: Engine, model: str = "", hashes: Iterable[int] = ()) -> set[int]:
    """Delete all but this model's parses of these sentences. Return the hashes that remain."""
    parse = tables.parse
    with engine.begin() as connection:
        # The stage vouches for the table, so it must not outlast a change to it.
        connection.execute(delete(tables.stage).where(_IS_SAMPLE))
        connection.execute(delete(parse).where(parse.c.model != model))
        stored = {row[0] for row in copy.read(connection, select(parse.c.hash))}
        if unwanted := stored.difference(hashes):
            connection.execute(delete(parse).where(copy.among(parse.c.hash, unwanted)))
    return stored - unwanted


def _sample(corpus: Corpus, lexicon: Lexicon, budget: int) -> dict[int, str]:
    """This goes by the stored forms, since the parser needs even the rarest as it was written."""
    form_hashes = np.zeros(len(corpus.forms.numbers), np.uint64)
    with corpus.sources.reading() as connection:
        named = chain([(DOCUMENT_END, "")], stored_forms(connection))
        for ids, texts in (zip(*batch, strict=True) for batch in _batches(named, len)):
            form_hashes[[*ids]] = hashes(texts)
    matcher, frequencies = corpus.matcher(lexicon), lexicon.frequencies
    found = sample_sentences(lambda: _unparsed(corpus), form_hashes, matcher, frequencies, budget)
    with corpus.sources.reading() as connection:
        known = dict(stored_forms(connection, {*chain(*found.values())}))
    return {mark: "".join(map(known.get, found[mark], repeat(""))).strip() for mark in found}


def _unparsed(corpus: Corpus) -> Iterator[tuple[Ints, Ints]]:
    index, numbers = corpus.index, corpus.forms.numbers
    document, given = tables.document, tables.annotation
    is_parsed = exists().where(given.c.hash == document.c.hash, given.c.parsed)
    rows = corpus.sources.read(select(document.c.forms).where(~is_parsed))
    for block in track(as_blocks((forms for (forms,) in rows), BATCH_TOKENS), "sampling"):
        yield block, index.words(numbers[block])


def _batches(items: Iterable[T], tokens: Callable[[T], int]) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + tokens(item)) >= BATCH_TOKENS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
