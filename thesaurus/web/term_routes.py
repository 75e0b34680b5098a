"""Routes that read the published thesaurus."""

from dataclasses import dataclass, replace

from fastapi import APIRouter

from thesaurus import Entry
from thesaurus.query import browsing
from thesaurus.query.explanation import Explanation
from thesaurus.query.sentences import Example
from thesaurus.query.strengths import MeasureScore
from thesaurus.query.subjects import Member, Subject
from thesaurus.web.parameters import Limit, Offset, Served, Text, one_at_a_time

router = APIRouter(tags=["terms"])
_searching = one_at_a_time()


@dataclass(frozen=True)
class PlacedEntry(Entry):
    path: list[str]
    subject_path: list[str]
    path_concepts: list[str]  # the URIs of those
    subject_path_concepts: list[str]


class Sign(MeasureScore):  # its name in openapi.json, which generated clients use
    pass


@dataclass(frozen=True)
class WeightedTerm:
    term: str
    weight: float


@router.get("/suggest")
def suggest(thesaurus: Served, q: Text, limit: Limit = 10) -> list[browsing.Suggestion]:
    """Terms for what has been typed so far, in any spelling. With nothing typed, the commonest."""
    return thesaurus.suggest(q, limit)


@router.get("/entry")
def entry(thesaurus: Served, term: Text, concept: Text | None = None) -> PlacedEntry:
    """A term's entry: in this `concept`, if several have the label.

    `path` leads from a top concept down to its parent. `subject_path` does so within its `subject`,
    from a top member.
    """
    found = thesaurus.similar(term)
    senses = [replace(found, other_senses=[]), *found.other_senses]
    if own := next((each for each in senses[1:] if each.concept == concept), None):
        found = replace(own, other_senses=[each for each in senses if each.concept != concept])
    return PlacedEntry(
        **vars(found),
        path=thesaurus.path(found),
        subject_path=thesaurus.subject_path(found),
        path_concepts=thesaurus.path(found, uris=True),
        subject_path_concepts=thesaurus.subject_path(found, uris=True),
    )


@router.get("/tree")
def tree(
    thesaurus: Served,
    term: Text | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
    childless: bool = False,
) -> list[browsing.Branch]:
    """The concepts directly below a term. Without one, the top concepts, broadest first.

    A top concept with none below it is listed only if `childless`.
    """
    return thesaurus.tree(term, limit, offset, childless)


@router.get("/subjects")
def subjects(thesaurus: Served) -> list[Subject]:
    """The subjects that the concepts are gathered into, in alphabetical order."""
    return thesaurus.subjects()


@router.get("/members")
def members(
    thesaurus: Served,
    subject: Text,
    under: Text | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> list[Member]:
    """A subject's top members, or all the concepts directly `under` a term, the subject's first."""
    return thesaurus.members(subject, under, limit, offset)


@router.get("/graph")
def graph(thesaurus: Served, term: Text, limit: Limit = 16) -> list[browsing.Link]:
    """Every relation among a term and its `limit` nearest neighbours."""
    return thesaurus.graph(term, limit)


@router.get("/evidence")
def evidence(thesaurus: Served, term: Text, other: Text) -> list[Sign]:
    """Each measure's stored score of a pair. Empty if the pair was no candidate in the build.

    `strength` runs from 0, the mean of random pairs, to 1, which one in 10,000 of them reaches.
    """
    return [Sign(**vars(each)) for each in thesaurus.evidence(term, other)]


@router.get("/explain", dependencies=[_searching])
def explain(thesaurus: Served, term: Text, other: Text) -> Explanation:
    """Why two terms are related: scores, senses, contexts and sentences."""
    return thesaurus.explain(term, other)


@router.get("/examples", dependencies=[_searching])
def examples(thesaurus: Served, term: Text) -> list[Example]:
    """Sentences of the documents that use a term."""
    return thesaurus.examples(term)


@router.get("/expand", dependencies=[one_at_a_time()])
def expand(thesaurus: Served, q: Text) -> list[WeightedTerm]:
    """The query's own terms at weight 1, then the terms to add, heaviest first."""
    return [WeightedTerm(*each) for each in thesaurus.expand(q)]
