"""Turns thesauri, typed pairs and editors' decisions into examples for the fusion that learns."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from thesaurus.evaluate.gold import read_golds
from thesaurus.evaluate.gold_thesaurus import GoldEntry, GoldThesaurus, SkosEntries
from thesaurus.evaluate.rated_pairs import RatedPairs
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import jobs
from thesaurus.learning.fitting import Examples, as_toml, examples, fit
from thesaurus.measures import stored
from thesaurus.measures.fusions.fusion import union
from thesaurus.measures.fusions.learned import Learned
from thesaurus.measures.registry import published_measure
from thesaurus.model.pairs import Pairs
from thesaurus.publish.edition import stored_decisions
from thesaurus_etl.arrays import pair_codes
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading

STRANGERS = 20  # terms drawn at random for each entry, so that weak evidence is weighed too
STIFFNESS = 10  # a handful of decisions should nudge the weights, and thousands should move them
FEWEST_EXAMPLES = 10


def refit(evidence: Evidence, gold_files: Sequence[str | Path]) -> str:
    """The published fusion, fitted to these files, the SKOS sources and the decisions, as TOML."""
    name, project = evidence.name(published_measure(evidence.config)), evidence.project
    recipe = evidence.usable_recipe(name)
    if not isinstance(recipe, Learned):
        raise UserError(f'The published measure, {name}, is not of the family "learned".')
    sets = [_decided(evidence, recipe)]
    for job in jobs(project):
        if job.kind == "skos":
            records = job.source.records(Reading(project.folder, project.config.language))
            sets.append(entry_examples(evidence, recipe, SkosEntries(records)))
    for gold in read_golds(gold_files, project.config.language):
        if isinstance(gold, GoldThesaurus):
            sets.append(entry_examples(evidence, recipe, gold.entries))
        elif isinstance(gold, TypedPairs):
            is_related = gold.type_of < len(gold.types) - 1
            sets.append(pair_examples(evidence, recipe, gold.pairs, is_related.tolist()))
        elif isinstance(gold, RatedPairs):
            rated = pair_examples(evidence, recipe, gold.pairs, gold.ratings.tolist())
            sets.append(rated._replace(is_rated=True))
        else:
            raise UserError(f"{gold.name} holds neither entries nor pairs to learn from.")
    related = np.concatenate(
        [each.labels > each.labels.mean() if each.is_rated else each.labels for each in sets]
    )
    if min(related.sum(), (1 - related).sum()) < FEWEST_EXAMPLES:
        raise UserError(
            f"Fitting takes at least {FEWEST_EXAMPLES} related pairs and as many unrelated, and"
            f" there are {related.sum():.0f} and {(1 - related).sum():.0f}. Accept and reject"
            " more relations, or name a SKOS file."
        )
    return as_toml(name, fit(recipe, sets, STIFFNESS))


def _decided(evidence: Evidence, recipe: Learned) -> Examples:
    with evidence.engine.connect() as connection:
        decisions = stored_decisions(connection)
    verdicts = {(d.term, d.related): d.action == "accept" for d in decisions if d.related}
    return pair_examples(evidence, recipe, [*verdicts], [*verdicts.values()])


def pair_examples(
    evidence: Evidence, recipe: Learned, pairs: Sequence[tuple[str, str]], labels: Sequence[float]
) -> Examples:
    if not pairs:
        return Examples({}, np.empty(0), evidence.lexicon.size)
    terms, left, right = evidence.lexicon.pairs(pairs)
    return examples(evidence, recipe, terms, left, right, np.array(labels, float))


def entry_examples(
    evidence: Evidence,
    recipe: Learned,
    entries: Iterable[GoldEntry],
    is_allowed: Callable[[str, str], bool] | None = None,
) -> Examples:
    """Each entry's candidates, and some strangers. Those that it lacks count as unrelated."""
    lexicon, size = evidence.lexicon, evidence.lexicon.size
    rows = ((lexicon.find(entry.term), entry) for entry in entries)
    listed = [(row, lexicon.find(other)) for row, entry in rows for other in entry.related]
    terms, others = np.array(listed, np.int64).reshape(-1, 2).T
    is_usable = (np.minimum(terms, others) >= 0) & (np.maximum(terms, others) < size)
    terms, others = terms[is_usable], others[is_usable]

    again = np.repeat(np.unique(terms), STRANGERS)
    found = [
        Pairs(again, np.random.default_rng(0).integers(size, size=len(again)), np.zeros(len(again)))
    ]
    for name in recipe.searchers(evidence):
        nearest = stored.neighbours(evidence, name, evidence.config.relations.k)
        found.append(nearest.where(np.isin(nearest.left, terms)))
    left, right = union(found)
    is_kept = left != right
    if is_allowed:
        is_kept &= [
            is_allowed(lexicon.labels[a], lexicon.labels[b])
            for a, b in zip(left, right, strict=True)
        ]
    left, right = left[is_kept], right[is_kept]
    is_related = np.isin(pair_codes(left, right), pair_codes(terms, others))
    return examples(evidence, recipe, lexicon.vocabulary, left, right, is_related.astype(float))
