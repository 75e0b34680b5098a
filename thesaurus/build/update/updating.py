"""Decides whether a build can be an update, and runs the update's steps."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.build.incumbents import Incumbents
from thesaurus.build.published import read_terms, resources_as_built
from thesaurus.build.update import splice
from thesaurus.build.update.patches import store_patches
from thesaurus.build.update.recount import recount
from thesaurus.build.update.trial import run_trial
from thesaurus.config import Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.ingest.model_choice import model_state
from thesaurus.learning.trees import shipped_trees
from thesaurus.measures.fusions.learned import PRESETS, Learned
from thesaurus.measures.registry import published_measure
from thesaurus.measures.resources import Resources
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon
from thesaurus.publish.builds import Basis, method, recorded
from thesaurus.publish.check import Drafted, characters
from thesaurus.publish.quotations import lost_documents
from thesaurus.relations.definitions.choice import choose_quotations
from thesaurus.runtime import code
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import Workers
from thesaurus.store import copy, tables
from thesaurus.store.documents import loaded_documents
from thesaurus.store.sources import CORPORA, DICTIONARIES, Loaded, Sources
from thesaurus.terms.choice import FEWEST_WORDS
from thesaurus.terms.spellings import list_spellings
from thesaurus_etl.arrays import Flags

log = logging.getLogger(__name__)

MOST_DRIFT = 0.2  # the text that has come or gone since the basis, as a share of the corpus
MOST_MOVED = 0.1  # the share of the terms beyond which an update would save nothing


class Updated(NamedTuple):
    draft: Draft
    resources: Resources
    spellings: Mapping[str, str]
    stages: list[int]
    basis: Basis


def setup_of(project: Project, sources: Sources) -> str | None:
    """Fingerprint all that an update must share with its basis. None if it can have no updates."""
    config, kinds = project.config, {each["kind"] for each in project.config.sources.values()}
    kinds |= {each.kind for each in sources.loaded}
    if config.parsing or not sources.of(*CORPORA) or kinds - {*CORPORA, *DICTIONARIES}:
        return None
    dictionaries = sources.of(*DICTIONARIES).fingerprinted()
    return fingerprint(code.release(), method(recorded(config)), model_state(project), dictionaries)


def update(
    project: Project,
    sources: Sources,
    workers: Workers,
    published: Drafted,
    incumbents: Incumbents,
    vouched: Sequence[str],
    timings: dict[str, float],
) -> Updated | None:
    """Update the published draft. None if everything has to be computed again."""
    config, (build, old, before) = project.config, published
    if not (setup := setup_of(project, sources)) or setup != build.figures.get("setup"):
        return None
    corpora = [each for each in map(Loaded._make, build.sources) if each.kind in CORPORA]
    basis = Basis.of(build) or Basis(build.id, build.stages, corpora, 0)
    with sources.reading() as connection:
        is_added = ~np.isin(loaded_documents(connection), before)
        drift = basis.drift + _drift(connection, is_added, characters(build))
        lexicon = read_terms(connection, build) if drift <= MOST_DRIFT else None
        lost = lost_documents(connection, build.id)
    if not lexicon or not incumbents.vouched <= vouchers(lexicon, vouched):
        return None
    code.known |= build.figures["code"]  # which spares parsing the source
    resources = resources_as_built(project, build, (lexicon, None), sources, workers, basis)
    resources.stages.timings = timings
    if not _folds_in(resources, published_measure(config)):
        return None

    with timed("terms", timings):
        added = resources.corpus.excerpt(is_added)
        counted = recount(resources, old, incumbents, config.vocabulary, vouched, added)
    if len(counted.moved) > MOST_MOVED * old.size:
        return None
    log.info("Updating build %s: %s terms are new or have moved.", build.id, len(counted.moved))
    resources.corpus.forget_unused_forms()
    draft, spellings, trial = old, lexicon.spellings, None
    with timed("relations", timings):
        redefined = _redefined(resources, old, added, lost) - counted.retired
        if counted.moved or redefined:
            trial = run_trial(config, resources, incumbents, counted, redefined, is_added)
            draft = splice.with_moved(old, trial.draft, counted.moved, config.relations.k)
        draft = splice.with_definitions(draft, trial.draft if trial else old, redefined, lost)
        draft = splice.recounted(draft, old, counted)
    if new := [counted.terms[key] for key in sorted({*draft.keys} - {*old.keys})]:
        words = Lexicon.of(new, len(new), lexicon.normaliser)
        spellings = {**list_spellings(words, resources.corpus).details, **spellings}
    with timed("evidence", timings):
        stages = store_patches(resources, build, counted, trial)
    return Updated(draft, resources, spellings, stages, basis._replace(drift=drift))


def vouchers(lexicon: Lexicon, labels: Sequence[str]) -> set[str]:
    """Name the terms that editors vouch for, as a build's record does."""
    return {*map(fingerprint, lexicon.terms(labels).keys)}


def _drift(connection: Connection, is_added: Flags, before: int) -> float:
    row = tables.source_document.c
    sizes = [*copy.read(connection, select(row.hash, row.characters).order_by(row.hash))]
    added = np.array([*dict(sizes).values()]) @ is_added
    removed = before + added - sum(size for _, size in sizes)
    return float(added + abs(removed)) / max(before, 1)


def _folds_in(resources: Resources, measure: str) -> bool:
    """Other measures than the default ones have evidence that cannot be made for a few terms."""
    recipe = resources.catalogue.recipe(resources.catalogue.name(measure))
    is_known = isinstance(recipe, Learned) and {*recipe.uses()} <= {*PRESETS["relatedness"].uses()}
    is_unique = len({*resources.lexicon.keys}) == len(resources.lexicon)
    return is_known and is_unique and resources.corpus.index.size >= FEWEST_WORDS


def _redefined(resources: Resources, old: Draft, added: Corpus, lost: set[bytes]) -> set[str]:
    """Find the terms whose quotation is lost, and those that the added documents may define."""
    defined = [*zip(old.keys[: old.size], old.definitions, strict=False)]
    found = {key for key, each in defined if each and each.document in lost}
    lexicon = resources.lexicon
    wanting = {key for key, each in defined if not each or each.origin != "glossary"}
    terms = lexicon.at(np.flatnonzero([key in wanting for key in lexicon.keys]))
    offers = choose_quotations(added, resources.senses, shipped_trees("quotations"), terms).details
    found |= {lexicon.keys[row] for row, *_ in offers}
    return found - {old.keys[row] for row in old.senses}
