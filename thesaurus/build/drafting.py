"""The costly part of a build: running the stale stages, checking the draft, and publishing it."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from thesaurus.build.pipeline import propose, resources_of
from thesaurus.config import Check, Project
from thesaurus.curation.assembly import assemble
from thesaurus.curation.base_vocabulary import keep_statements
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
    locked: Connection, project: Project, sources: Sources, timings: dict[str, float]
) -> Proposed:
    golds, stages, usage = read_check_gold(project), Stages(locked.engine, timings), []
    with locked.begin():
        documents, vouched = loaded_documents(locked), vouched_labels(locked)
        subjects = stored_subjects(locked)
    consultation = None
    if answers := answers_of(locked.engine, project):
        from thesaurus.build.consulting import Consultation  # most projects need no HTTP library

        consultation = Consultation(answers, project)
    with build_workers(project.config) as workers:
        resources = resources_of(project, sources, stages, workers, added=vouched)
        engines, lexicon = SearchEngines(resources.hit_caches), resources.lexicon
        with timed("relations", timings):
            draft = propose(project.config, resources, engines, subjects, consultation)
            # Editors' decisions are left out of the check, since they say nothing of the inputs.
            edition = assemble(draft)
        if sources.of("skos"):
            from thesaurus.enrichment.trends import usage_rows  # scipy.stats is slow to import

            with locked.begin():
                usage = usage_rows(locked, resources.corpus, documents, draft)
        score = partial(score_pairs, resources.measure(published_measure(project.config)), engines)
        gold = gold_figures(golds, edition, score)
    for holder in (lexicon, lexicon.widened, lexicon.vocabulary, lexicon.sample, resources.corpus):
        forget(holder)  # or cycles would keep the memory and the temporary files in use
    counts: dict[str, Any] = {
        "terms": draft.size,
        "relations": len(edition.relations),
        "churn": None,
    }
    # The terms that editors added in another spelling than the draft's
    counts["respelt"] = [
        fingerprint(label) for label in sorted({*vouched} - {*draft.labels[: draft.size]})
    ]
    is_done = engines.have_answered_all and (not consultation or consultation.asker.is_done)
    record = {
        "figures": {**counts, "gold": gold, "release": code.release(), "code": code.known},
        "stages": sorted(stage.id for stage in stages.used.values()),
        # The build may have added hit counts. If it lacks an answer, the next must run to ask.
        "hits": hit_counts(locked.engine, project) if is_done else None,
    }
    return Proposed(draft, documents, lexicon.spellings, usage, record)


@collecting_seldom()
def draft_and_check(
    locked: Connection, project: Project, build_id: int, sources: Sources, timings: dict[str, float]
) -> None:
    """Run the pipeline. Then store its draft, and publish or hold it, in one transaction."""
    draft, documents, spellings, usage, record = _propose(locked, project, sources, timings)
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
            reasons = _check(locked, drafted, project.config.check)
        if reasons:
            note(locked, build_id, state=State.HELD, message=" ".join(reasons))
        else:
            with timed("publication", timings):
                publish(locked, build_id, draft, project.config.base_uri)
            if base_ids:
                log.info("About your vocabulary, see %s.", summary(locked))
        note(locked, build_id, timings=timings, finished_at=func.clock_timestamp())


def _check(locked: Connection, new: Drafted, limits: Check) -> list[str]:
    """Record how a build compares with the published one. Return any reasons to hold it back."""

    def read(build: BuildRow) -> Drafted:
        return Drafted(build, read_draft(locked, build.id), documents_of_build(locked, build.id))

    published = locked.execute(select(tables.build).where(tables.build.c.published)).first()
    if not published:
        return []
    found = verdict(read(published), new, [*map(read, rolled_back(locked, published.id))], limits)
    compared = {"churn": found.churn, "peaks": found.peaks}
    note(locked, new.build.id, figures=new.build.figures | compared)
    return found.objections
