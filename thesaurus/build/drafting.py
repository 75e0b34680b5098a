"""The costly part of a build: running the stale stages, checking the draft, and publishing it."""

import logging
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, func, select

from thesaurus.config import Check, Project
from thesaurus.corpus.parses import refresh_parses
from thesaurus.curation.assembly import assemble
from thesaurus.curation.base_vocabulary import keep_statements
from thesaurus.evaluate.headlines import gold_figures, read_check_gold
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import Loaded
from thesaurus.measures.corpus.sampled_passages import sample_passages
from thesaurus.measures.registry import recipes
from thesaurus.publish.builds import BuildRow, State, drafted_build, hit_counts, note, rolled_back
from thesaurus.publish.check import Drafted, verdict
from thesaurus.publish.drafts import read_draft, write_draft
from thesaurus.publish.publication import publish
from thesaurus.query.reports import summary
from thesaurus.relations.candidates import propose
from thesaurus.runtime.fingerprints import ALGORITHMS
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import build_workers
from thesaurus.store import copy, tables
from thesaurus.store.documents import documents_of_build, loaded_documents, record_documents
from thesaurus.store.stages import Result
from thesaurus.terms.spellings import spellings

log = logging.getLogger(__name__)


@collecting_seldom()
def draft_and_check(
    locked: Connection,
    project: Project,
    build_id: int,
    sources: list[Loaded],
    timings: dict[str, float],
) -> None:
    """The draft is stored, and published or held, in one transaction."""
    golds = read_check_gold(project)
    with (
        build_workers(project.config) as workers,
        closing(Evidence(locked.engine, project, sources, recipes(project), workers)) as evidence,
    ):
        stages = evidence.stages
        stages.timings = timings
        refresh_parses(evidence)
        with timed("relations", timings):
            lexicon, draft = evidence.lexicon, propose(evidence)
            # Editors' decisions are left out of the check, since they say nothing of the inputs.
            edition = assemble(draft)
        spelt = stages.run(
            "spellings", "", (), lambda: Result(spellings(lexicon, evidence.corpus.index))
        )
        sample_passages(evidence)
        with locked.begin():
            documents = loaded_documents(locked)
        if kept_sources := evidence.source_ids("skos"):
            from thesaurus.enrichment.trends import survey  # SciPy's statistics are slow to import

            with locked.begin():
                usage = survey(locked, evidence.corpus, documents, draft)
        figures: dict[str, Any] = {
            "algorithms": ALGORITHMS,
            "terms": len(draft.labels),
            "relations": len(edition.relations),
            "churn": None,
            "gold": gold_figures(golds, evidence, edition),
        }
    # The build may have added hit counts. If it lacks some, the next one must run to ask again.
    hits = hit_counts(locked.engine, project, sources) if evidence.is_complete else None

    with locked.begin():
        with timed("check", timings):
            write_draft(locked, build_id, draft)
            record_documents(locked, build_id, documents)
            if kept_sources:
                keep_statements(locked, build_id, kept_sources)
                copy.write(locked, tables.draft_usage, ((build_id, *row) for row in usage))
            copy.write(locked, tables.spelling, ((build_id, *s) for s in spelt.details.items()))
            used = sorted(stage.id for stage in stages.used.values())
            note(locked, build_id, figures=figures, stages=used, hits=hits)
            reasons = _check(
                locked,
                Drafted(drafted_build(locked, build_id), draft, documents),
                project.config.check,
            )
        if reasons:
            note(locked, build_id, state=State.HELD, message=" ".join(reasons))
        else:
            with timed("publication", timings):
                publish(locked, build_id, draft, project.config.base_uri)
            if kept_sources:
                log.info("About your vocabulary, see %s.", summary(locked))
        note(locked, build_id, timings=timings, finished_at=func.clock_timestamp())


def _check(locked: Connection, new: Drafted, limits: Check) -> list[str]:
    """Record how a build compares with the published one. Returns any reasons to hold it back."""

    def read(build: BuildRow) -> Drafted:
        return Drafted(build, read_draft(locked, build.id), documents_of_build(locked, build.id))

    published = locked.execute(select(tables.build).where(tables.build.c.published)).first()
    if not published:
        return []
    found = verdict(read(published), new, [*map(read, rolled_back(locked, published.id))], limits)
    compared = {"churn": found.churn, "peaks": found.peaks}
    note(locked, new.build.id, figures=new.build.figures | compared)
    return found.objections
