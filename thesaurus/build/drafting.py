"""The costly part of a build: running the stale stages, checking the draft, and publishing it."""

import logging
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, func, select

from thesaurus.build import check
from thesaurus.build.comparison import churn
from thesaurus.build.edition import Edition
from thesaurus.build.gold import gold_figures, read_check_gold
from thesaurus.build.publication import publish
from thesaurus.build.records import State, drafted_build, hit_counts, note
from thesaurus.config import Project
from thesaurus.evidence import Evidence
from thesaurus.expansion.sampling import sample_passages
from thesaurus.fingerprints import ALGORITHMS
from thesaurus.garbage import collecting_seldom
from thesaurus.kept.graph import keep_statements
from thesaurus.kept.reports import summary
from thesaurus.load.sources import Loaded
from thesaurus.loaded.parses import refresh_parses
from thesaurus.measures.registry import recipes
from thesaurus.relations.assembly import assemble
from thesaurus.relations.draft import Draft
from thesaurus.relations.proposal import propose
from thesaurus.store import copy, tables
from thesaurus.store.stages import Result
from thesaurus.terms.spellings import spellings
from thesaurus.timing import timed
from thesaurus.workers import build_workers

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
            edition = Edition(draft, assemble(draft))
        spelt = stages.run(
            "spellings", "", (), lambda: Result(spellings(lexicon, evidence.corpus.wording))
        )
        sample_passages(evidence)
        if kept_sources := evidence.source_ids("skos"):
            from thesaurus.kept.usage import survey  # SciPy's statistics are slow to import

            with locked.begin():
                surveyed = survey(locked, evidence.corpus, draft)
        figures: dict[str, Any] = {
            "algorithms": ALGORITHMS,
            "terms": len(draft.labels),
            "relations": len(edition.assembly.ranks),
            "churn": None,
            "gold": gold_figures(golds, evidence, edition),
        }
    # The build may have added hit counts. If it lacks some, the next one must run to ask again.
    hits = hit_counts(locked.engine, project, sources) if evidence.is_complete else None

    with locked.begin():
        with timed("check", timings):
            draft.write(locked, build_id)
            if kept_sources:
                keep_statements(locked, build_id, kept_sources)
                surveyed.write(locked, build_id)
            copy.write(locked, tables.spelling, ((build_id, *s) for s in spelt.details.items()))
            published = locked.execute(select(tables.build).where(tables.build.c.published)).first()
            if published:
                figures["churn"] = churn(Draft.read(locked, published.id), draft)
            used = sorted(stage.id for stage in stages.used.values())
            note(locked, build_id, figures=figures, stages=used, hits=hits)
            new = drafted_build(locked, build_id)
            reasons = check.objections(published, new, project.config.check) if published else []
        if reasons:
            note(locked, build_id, state=State.HELD, message=" ".join(reasons))
        else:
            with timed("publication", timings):
                publish(locked, build_id, draft, project.config.base_uri)
            if kept_sources:
                log.info("About your vocabulary, see %s.", summary(locked))
        note(locked, build_id, timings=timings, finished_at=func.clock_timestamp())
