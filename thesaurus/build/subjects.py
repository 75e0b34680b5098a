"""The stages that gather a build's terms into subjects."""

from collections.abc import Sequence

from thesaurus.config import Subjects
from thesaurus.learning.trees import shipped_trees, shipped_vector
from thesaurus.measures.resources import Resources
from thesaurus.model.pairs import Pairs
from thesaurus.model.subjects import Group, Seed
from thesaurus.relations.subjects.groups import Evidence, Namer, gather, groups_of
from thesaurus.relations.subjects.plurals import find_plurals

NEIGHBOURS = 20


def subject_groups(
    settings: Subjects, resources: Resources, candidates: Pairs, renamed: Sequence[Seed]
) -> list[Group]:
    """A subject that an editor has `renamed` is a seed too, so that it keeps its members."""
    if settings.count == 0:
        return []
    define, seeds = resources.stages.define, settings.listed
    names = {each.name.casefold() for each in seeds}
    seeds += [each._replace(name="") for each in renamed if each.name.casefold() not in names]
    plurals = define("plurals", "", find_plurals, resources.corpus, resources.lexicon)
    wording = shipped_vector("heading_wording") if resources.default_embedder else None
    nearest = candidates.where(candidates.scores > 0).best(NEIGHBOURS)
    measures = map(resources.optional_measure, ("LSA-Tasa", "Emb-Term"))
    evidence = Evidence(resources.lexicon, nearest, *measures)
    namer = Namer(shipped_trees("headings"), wording, plurals)
    return groups_of(define("subjects", "", gather, evidence, namer, seeds, settings.count))
