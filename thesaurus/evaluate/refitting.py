"""Turns thesauri, typed pairs and editors' decisions into examples, and fits models to them."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from sqlalchemy import Engine

from thesaurus.config import Project
from thesaurus.evaluate.gold import read_golds
from thesaurus.evaluate.gold_thesaurus import GoldEntry, GoldThesaurus, SkosEntries
from thesaurus.evaluate.rated_pairs import RatedPairs
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus.ingest.sources import jobs
from thesaurus.learning.correction import rows_of
from thesaurus.learning.fitting import TrainingSet, fit
from thesaurus.measures.fusions.learned import Logistic
from thesaurus.measures.planned import Planned
from thesaurus.model.decision import Decision
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.model.senses import is_qualified
from thesaurus.publish.builds import published_build
from thesaurus.publish.edition import stored_decisions
from thesaurus.relations.hierarchy.adjustment import fit_odds
from thesaurus.relations.hierarchy.prediction import read_hypernyms
from thesaurus.store.stages import stage_of_build
from thesaurus_etl.arrays import Floats, Ints, pair_codes
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading

log = logging.getLogger(__name__)

RANDOM_NEGATIVES = 20  # for each entry, so that weak evidence is weighed too
FEWEST_EXAMPLES = 10


class _CannotFitError(UserError):
    """The fusion has too few examples, or no weights."""


def refit(project: Project, fusion: Planned, gold_files: Sequence[str | Path]) -> str:
    """Fit the fusion and the model of parents, or the one that has the examples. Return TOML."""
    tables = [*filter(None, [_refit_parents(fusion.stages.engine, fusion.lexicon)])]
    try:
        tables.insert(0, _refit_fusion(project, fusion, gold_files))
    except _CannotFitError as error:
        if not tables:
            raise
        log.warning("Only the model of parents is fitted. %s", error)
    return "\n".join(tables)


def _refit_parents(engine: Engine, lexicon: Lexicon) -> str | None:
    """Fit `[parents]` to the decided pairs that the published build took for possible parents."""
    with engine.connect() as connection:
        decisions = stored_decisions(connection)
        stored = stage_of_build(connection, published_build(connection), "hypernyms")
    if not stored:
        return None
    hypernyms = read_hypernyms(stored)
    verdicts = dict(_verdicts(decisions, lexicon, hypernyms.concepts))
    children, parents = np.array([*verdicts], int).reshape(-1, 2).T
    pairs = hypernyms.pairs
    probabilities = pairs.look_up(children, parents)
    reasons = pairs.replace(scores=hypernyms.reasons).look_up(children, parents).astype(int)
    is_known, is_parent = probabilities > 0, np.array([*verdicts.values()])
    if is_known.sum() < FEWEST_EXAMPLES:
        return None
    odds = fit_odds(probabilities[is_known], reasons[is_known], is_parent[is_known])
    return "".join(["[parents]\n", *(f'"{name}" = {odds[name]}\n' for name in odds)])


def _verdicts(
    decisions: Iterable[Decision], lexicon: Lexicon, concepts: Ints
) -> Iterator[tuple[tuple[int, int], bool]]:
    """Yield each decided pair of concepts both ways round, and whether the second is the parent.

    What is decided of one sense of a word is left out, since the model judges the whole word.
    """
    for each in decisions:
        rows = [lexicon.find(end.label) for end in each.ends if not is_qualified(end.key)]
        if len(rows) == 2 and min(rows) >= 0 and max(rows) < lexicon.size:
            term, related = concepts[rows].tolist()
            yield (term, related), each.type == "broader"
            yield (related, term), each.type == "narrower"


def _refit_fusion(project: Project, fusion: Planned, gold_files: Sequence[str | Path]) -> str:
    """Fit a fusion to these files, the SKOS sources and the decisions."""
    start, k = _prepared(fusion, fusion.lexicon.vocabulary).weights, project.config.relations.k
    sets = [_decided(fusion)]
    for job in jobs(project, ["skos"]):
        records = job.source.records(Reading(project.folder, project.config.language))
        sets.append(entry_examples(fusion, k, SkosEntries(records)))
    for gold in read_golds(gold_files, project.config.language):
        if isinstance(gold, GoldThesaurus):
            sets.append(entry_examples(fusion, k, gold.entries))
        elif isinstance(gold, TypedPairs):
            is_related = gold.type_of < len(gold.types) - 1
            sets.append(pair_examples(fusion, gold.pairs, is_related.tolist()))
        elif isinstance(gold, RatedPairs):
            rated = pair_examples(fusion, gold.pairs, gold.ratings.tolist())
            sets.append(rated._replace(is_rated=True))
        else:
            raise UserError(f"{gold.name} holds neither entries nor pairs to learn from.")
    related = np.concatenate(
        [each.labels > each.labels.mean() if each.is_rated else each.labels for each in sets]
    )
    if min(related.sum(), (1 - related).sum()) < FEWEST_EXAMPLES:
        raise _CannotFitError(
            f"Fitting the fusion takes at least {FEWEST_EXAMPLES} related pairs and as many"
            f" unrelated, and there are {related.sum():.0f} and {(1 - related).sum():.0f}. Accept"
            " and reject more relations, or name a SKOS file."
        )
    return fit(start, sets).as_toml(fusion.name)


def _prepared(fusion: Planned, terms: Terms) -> Logistic:
    if fusion.members and isinstance(measure := fusion.prepare(terms), Logistic):
        return measure
    raise _CannotFitError(f'The published measure, {fusion.name}, is not of the family "learned".')


def _examples(
    fusion: Planned, terms: Terms, left: Ints, right: Ints, labels: Floats
) -> TrainingSet:
    measure, size = _prepared(fusion, terms), fusion.lexicon.size
    features = measure.features(left, right)
    is_known = ~np.isnan(measure.weights.log_odds(features, size))
    return TrainingSet(rows_of(features, is_known), labels[is_known], size)


def _decided(fusion: Planned) -> TrainingSet:
    with fusion.stages.engine.connect() as connection:
        decisions = stored_decisions(connection)
    verdicts = {(d.term, d.related): d.action == "accept" for d in decisions if d.related}
    return pair_examples(fusion, [*verdicts], [*verdicts.values()])


def pair_examples(
    fusion: Planned, pairs: Sequence[tuple[str, str]], labels: Sequence[float]
) -> TrainingSet:
    if not pairs:
        return TrainingSet({}, np.empty(0), fusion.lexicon.size)
    terms, left, right = fusion.lexicon.typed_pairs(pairs)
    return _examples(fusion, terms, left, right, np.array(labels, float))


def entry_examples(
    fusion: Planned,
    k: int,
    entries: Iterable[GoldEntry],
    is_allowed: Callable[[str, str], bool] | None = None,
) -> TrainingSet:
    """Take each entry's candidates and some random terms. Those it lacks count as unrelated."""
    lexicon, size = fusion.lexicon, fusion.lexicon.size
    rows = ((lexicon.find(entry.term), entry) for entry in entries)
    listed = [(row, lexicon.find(other)) for row, entry in rows for other in entry.related]
    terms, others = np.array(listed, np.int64).reshape(-1, 2).T
    is_usable = (np.minimum(terms, others) >= 0) & (np.maximum(terms, others) < size)
    terms, others = terms[is_usable], others[is_usable]

    again = np.repeat(np.unique(terms), RANDOM_NEGATIVES)
    randoms = np.random.default_rng(0).integers(size, size=len(again))
    found = [Pairs(again, randoms, np.zeros(len(again)))]
    for searcher in fusion.searchers():
        nearest = searcher.neighbours(k)
        found.append(nearest.where(np.isin(nearest.left, terms)))
    left, right = Pairs.join(*found).distinct().ends
    is_wanted = left != right
    if is_allowed:
        ends = zip(left, right, strict=True)
        is_wanted &= [is_allowed(lexicon.labels[a], lexicon.labels[b]) for a, b in ends]
    left, right = left[is_wanted], right[is_wanted]
    is_related = np.isin(pair_codes(left, right), pair_codes(terms, others))
    return _examples(fusion, lexicon.vocabulary, left, right, is_related.astype(float))
