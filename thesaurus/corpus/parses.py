"""The project's parses: those that came with a corpus, and spaCy's of a sample of the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, TypeVar

import numpy as np
from sqlalchemy import case, delete, exists, func, select
from sqlalchemy.dialects.postgresql import distinct_on

from thesaurus.corpus.corpus import as_blocks
from thesaurus.corpus.forms import stored_forms
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import jobs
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
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.text.token_index import DOCUMENT_END

log = logging.getLogger(__name__)
T = TypeVar("T")

BATCH_TOKENS = 1_000_000
COMMITTED_SENTENCES = 500  # about a second's work, which is all that a killed worker loses
_IS_SAMPLE = tables.stage.c.kind == "parses"


def has_words(evidence: Evidence, volume: str) -> bool:
    """Whether there are, or a build would bring, "tagged words" or "parsed words"."""
    if evidence.config.parsing and evidence.sources_of("corpus"):
        return True
    return evidence.remember(volume, lambda: _comes_annotated(evidence, volume))


def _comes_annotated(evidence: Evidence, volume: str) -> bool:
    source, loaded = tables.source, {}
    with evidence.engine.connect() as connection:
        if connection.scalar(select(func.to_regclass(source.fullname))):
            loaded = dict(connection.execute(select(source.c.name, source.c.volumes)).all())
    reading = Reading(evidence.project.folder, evidence.config.language)
    for name, _, corpus in jobs(evidence.project):
        if loaded.get(name, {}).get(volume):
            return True
        with suppress(UserError):  # a wrong path is for the load to report
            if name not in loaded and isinstance(corpus, Corpus) and corpus.is_annotated(reading):
                return True
    return False


def parse_inputs(evidence: Evidence) -> Any:
    """What a stage that reads the parses must name among its inputs."""
    with evidence.engine.connect() as connection:
        sample = connection.scalar(select(tables.stage.c.fingerprint).where(_IS_SAMPLE))
    return evidence.contents("corpus"), sample


def read_parses(evidence: Evidence) -> Iterator[Parses]:
    given, made = tables.annotation, tables.parse
    places = {source_id: place for place, source_id in enumerate(evidence.source_ids("corpus"))}
    # A document counts once, however many sources have it.
    annotated = (
        select(*given.c[Packed._fields])
        .ext(distinct_on(given.c.hash))
        .order_by(given.c.hash, given.c.parsed.desc(), case(places, value=given.c.source_id))
    )
    with evidence.engine.connect() as connection:
        for query in (annotated, select(*made.c[Packed._fields])):
            rows = map(Packed._make, copy.read(connection, query))
            yield from map(unpack, track(_batches(rows, lambda row: len(row.heads)), "parses"))


def refresh_parses(evidence: Evidence) -> None:
    """Make the stored parses those of the sample that `[parsing]` asks for, if it does."""
    settings, language = evidence.config.parsing, evidence.config.language
    if not settings or not evidence.sources_of("corpus"):
        _keep_only(evidence, "", ())
        return
    parser = Parser.find(settings.model, language, evidence.project.folder)
    frequencies = evidence.lexicon.frequencies

    def compute() -> Result:
        sample = _sample(evidence, frequencies, settings.tokens)
        missing = sorted(sample.keys() - _keep_only(evidence, parser.identity, sample))
        log.info("Parsing %s of %s sampled sentences", f"{len(missing):,}", f"{len(sample):,}")
        batches = [missing[part] for part in slices(len(missing), COMMITTED_SENTENCES)]
        texts = ([sample[mark] for mark in batch] for batch in batches)
        results = evidence.workers.map(parser.parse, texts, interpreted=True)
        for batch, parsed in zip(batches, track(results, "parsing", len(batches)), strict=True):
            rows = ((parser.identity, mark, *row) for mark, row in zip(batch, parsed, strict=True))
            with evidence.engine.begin() as connection:
                copy.write(connection, tables.parse, rows)
        return Result({"sentences": len(sample), "parsed now": len(missing)})

    inputs = (settings.tokens, parser.identity, evidence.contents("corpus"))
    evidence.stages.run("parses", "", inputs, compute)


def _keep_only(evidence: Evidence, model: str, hashes: Iterable[int]) -> set[int]:
    """Returns the hashes that remain."""
    parse = tables.parse
    with evidence.engine.begin() as connection:
        # The stage vouches for the table, so it must not outlast a change to it.
        connection.execute(delete(tables.stage).where(_IS_SAMPLE))
        connection.execute(delete(parse).where(parse.c.model != model))
        stored = {row[0] for row in copy.read(connection, select(parse.c.hash))}
        if unwanted := stored.difference(hashes):
            connection.execute(delete(parse).where(copy.among(parse.c.hash, unwanted)))
    return stored - unwanted


def _sample(evidence: Evidence, frequencies: Ints, budget: int) -> dict[int, str]:
    """This goes by the stored forms, since the parser needs even the rarest as it was written."""
    form_hashes = np.zeros(len(evidence.corpus.forms.numbers), np.uint64)
    with evidence.engine.connect() as connection:
        named = chain([(DOCUMENT_END, "")], stored_forms(connection))
        for ids, texts in (zip(*batch, strict=True) for batch in _batches(named, len)):
            form_hashes[[*ids]] = hashes(texts)
    matcher = evidence.matcher
    found = sample_sentences(lambda: _unparsed(evidence), form_hashes, matcher, frequencies, budget)
    with evidence.engine.connect() as connection:
        known = dict(stored_forms(connection, {*chain(*found.values())}))
    return {mark: "".join(map(known.get, found[mark], repeat(""))).strip() for mark in found}


def _unparsed(evidence: Evidence) -> Iterator[tuple[Ints, Ints]]:
    index, numbers = evidence.corpus.index, evidence.corpus.forms.numbers
    document, given = tables.document, tables.annotation
    is_parsed = exists().where(given.c.hash == document.c.hash, given.c.parsed)
    with evidence.engine.connect() as connection:
        rows = copy.read(connection, select(document.c.forms).where(~is_parsed))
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
