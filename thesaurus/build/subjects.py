"""The stages that gather a build's terms into subjects."""

from collections.abc import Sequence

from thesaurus.config import Subjects
from thesaurus.learning.trees import shipped_trees, shipped_vector
from thesaurus.measures.resources import Resources
from thesaurus.model.pairs import Pairs
from thesaurus.model.subjects import Group, Seed, Subject
from thesaurus.relations.subjects.groups import Evidence, Namer, gather, groups_of
from thesaurus.relations.subjects.naming import keeping_name
from thesaurus.relations.subjects.plurals import find_plurals

NEIGHBOURS = 20


def subject_groups(
    settings: Subjects, resources: Resources, candidates: Pairs, published: Sequence[Subject]
) -> list[Group]:
    """Make the groups. A subject that an editor has named is a seed too, and keeps its members."""
    if settings.count == 0:
        return []
    define, seeds = resources.stages.define, settings.listed
    names = {each.name.casefold() for each in seeds}
    renamed = (s for s in published if s.given_name and s.given_name.casefold() not in names)
    seeds += [Seed("", each.terms) for each in renamed]
    plurals = define("plurals", "", find_plurals, resources.corpus, resources.lexicon)
    wording = shipped_vector("heading_wording") if resources.default_embedder else None
    # In a tiny vocabulary, so many neighbours would reach into every subject.
    k = min(NEIGHBOURS, resources.lexicon.size // 5)
    nearest = candidates.where(candidates.scores > 0).best(k)
    measures = map(resources.optional_measure, ("LSA-Tasa", "Emb-Term"))
    evidence = Evidence(resources.lexicon, nearest, *measures)
    namer = Namer(shipped_trees("headings"), wording, plurals)
    groups = groups_of(define("subjects", "", gather, evidence, namer, seeds, settings.count))
    in_use = [each.name for each in published if each.name and each.origin == "build"]
    return [keeping_name(group, in_use, resources.lexicon.language) for group in groups]
