"""The costly part of a build: running the stale stages, checking the draft, and publishing it."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from thesaurus.build.incumbents import NONE, Incumbents
from thesaurus.build.pipeline import propose, resources_of
from thesaurus.build.update.updating import setup_of, update, vouchers
from thesaurus.config import Check, Project
from thesaurus.curation.assembly import Assembly, assemble
from thesaurus.curation.base_vocabulary import keep_statements
from thesaurus.enrichment.trends import usage_rows
from thesaurus.evaluate.headlines import gold_figures, read_check_gold
from thesaurus.ingest.answers import answers_of
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.registry import published_measure
from thesaurus.model.draft import Draft
from thesaurus.publish.builds import BuildRow, State, drafted_build, hit_counts, note, rolled_back
from thesaurus.publish.check import Drafted, verdict
from thesaurus.publish.drafts import read_draft, write_draft
from thesaurus.publish.publication import publish
from thesaurus.publish.subjects import stored_subjects
from thesaurus.query.reports import summary
from thesaurus.query.scoring import score_pairs
from thesaurus.runtime import code
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.runtime.memo import forget
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import build_workers
from thesaurus.store import copy, tables
from thesaurus.store.decisions import vouched_labels
from thesaurus.store.documents import documents_of_build, loaded_documents, record_documents
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stages
from thesaurus_etl.arrays import Ints

log = logging.getLogger(__name__)


class Proposed(NamedTuple):
    """What a build has computed, before any of it is stored as the build's own."""

    draft: Draft
    documents: Ints
    spellings: Mapping[str, str]
    usage: list[tuple[Any, ...]]  # rows of `draft_usage`
    record: dict[str, Any]  # columns of `build`


def _propose(
    locked: Connection,
    project: Project,
    sources: Sources,
    timings: dict[str, float],
    published: Drafted | None,
) -> Proposed:
    """Without a `published` build to go by, do as a new project would."""
    config, golds, stages = project.config, read_check_gold(project), Stages(locked.engine, timings)
    with locked.begin():
        documents, vouched = loaded_documents(locked), vouched_labels(locked)
        subjects = [each for each in stored_subjects(locked) if published or each.given_name]
    incumbents = Incumbents.of(published, config) if published else NONE
    consultation = None
    if answers := answers_of(locked.engine, project):
        from thesaurus.build.consulting import Consultation  # most projects need no HTTP library

        consultation = Consultation(answers, project)
    with build_workers(config) as workers:
        earlier = published and (published, incumbents, vouched, timings)
        if updated := earlier and update(project, sources, workers, *earlier):
            draft, resources, spellings, *_ = updated
            engines = SearchEngines({})
        else:
            resources = resources_of(project, sources, stages, workers, None, vouched, incumbents)
            engines, spellings = SearchEngines(resources.hit_caches), resources.lexicon.spellings
            with timed("relations", timings):
                draft = propose(config, resources, engines, subjects, consultation, incumbents)
            if resources.embedder and "lexicon" in timings:  # and so every stage was computed
                resources.embedder.forget_unused()
        with timed("trends", timings), locked.begin():
            usage = usage_rows(locked, resources.corpus, documents, draft, bool(sources.of("skos")))
        score = partial(score_pairs, resources.measure(published_measure(config)), engines)
        # Editors' decisions are left out of the check, since they say nothing of the inputs.
        gold = gold_figures(golds, assemble(draft), score) if golds else {}
    lexicon = resources.lexicon
    for holder in (lexicon, lexicon.widened, lexicon.vocabulary, lexicon.sample, resources.corpus):
        forget(holder)  # or cycles would keep the memory and the temporary files in use
    counts: dict[str, Any] = {
        "terms": draft.size,
        "relations": len(Assembly(draft).outline().links.left),
        "churn": None,
        "is_fresh": incumbents is NONE,
        "vouched": sorted(vouchers(lexicon, vouched)),
        "setup": setup_of(project, sources),
        "basis": updated and updated.basis,
    }
    # The terms that editors added in another spelling than the draft's
    counts["respelt"] = [
        fingerprint(label) for label in sorted({*vouched} - {*draft.labels[: draft.size]})
    ]
    is_done = engines.have_answered_all and (not consultation or consultation.asker.is_done)
    record = {
        "figures": {**counts, "gold": gold, "release": code.release(), "code": code.known},
        "stages": updated.stages if updated else sorted(stage.id for stage in stages.used.values()),
        # The build may have added hit counts. If it lacks an answer, the next must run to ask.
        "hits": hit_counts(locked.engine, project) if is_done else None,
    }
    return Proposed(draft, documents, spellings, usage, record)


@collecting_seldom()
def draft_and_check(
    locked: Connection,
    project: Project,
    build_id: int,
    sources: Sources,
    timings: dict[str, float],
    full: bool,
) -> None:
    """Run the pipeline. Then store its draft, and publish or hold it, in one transaction."""
    with locked.begin():
        row = locked.execute(select(tables.build).where(tables.build.c.published)).first()
        published = _read(locked, row) if row else None
    proposed = _propose(locked, project, sources, timings, None if full else published)
    draft, documents, spellings, usage, record = proposed
    base_ids = sources.of("skos").ids
    with locked.begin():
        with timed("check", timings):
            write_draft(locked, build_id, draft)
            record_documents(locked, build_id, documents)
            if base_ids:
                keep_statements(locked, build_id, base_ids)
            copy.write(locked, tables.draft_usage, ((build_id, *row) for row in usage))
            copy.write(locked, tables.spelling, ((build_id, *each) for each in spellings.items()))
            note(locked, build_id, **record)
            drafted = Drafted(drafted_build(locked, build_id), draft, documents)
            reasons = _check(locked, published, drafted, project.config.check) if published else []
        if reasons:
            note(locked, build_id, state=State.HELD, message=" ".join(reasons))
        else:
            with timed("publication", timings):
                publish(locked, build_id, draft, project.config.base_uri)
            if base_ids:
                log.info("About your vocabulary, see %s.", summary(locked))
        note(locked, build_id, timings=timings, finished_at=func.clock_timestamp())


def _read(locked: Connection, build: BuildRow) -> Drafted:
    return Drafted(build, read_draft(locked, build.id), documents_of_build(locked, build.id))


def _check(locked: Connection, published: Drafted, new: Drafted, limits: Check) -> list[str]:
    """Record how a build compares with the published one. Return any reasons to hold it back."""
    undone = [_read(locked, each) for each in rolled_back(locked, published.build.id)]
    found = verdict(published, new, undone, limits)
    compared = {"churn": found.churn, "peaks": found.peaks}
    note(locked, new.build.id, figures=new.build.figures | compared)
    return found.objections
