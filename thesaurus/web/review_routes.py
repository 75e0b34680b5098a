"""Routes for the review queues and editors' decisions."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel

from thesaurus.model.decision import Decision
from thesaurus.query import queues
from thesaurus.query.subjects import Subject
from thesaurus.web.parameters import Limit, Offset, Served, Text, one_at_a_time
from thesaurus_etl.errors import UserError

router = APIRouter(tags=["review"])
_editing = one_at_a_time()
_PAIR_FIELDS = {
    "accept": ["related"],
    "reject": ["related"],
    "retype": ["related", "type"],
    "add": ["related", "type"],
}


class Verdict(BaseModel, extra="forbid"):
    """`type` says what `related` is to `term`.

    To define, give a `text`: an empty one to remove the definition, or none to accept it as shown.
    """

    action: Literal["accept", "reject", "retype", "add", "prefer", "keep", "block", "define"]
    term: Text
    related: Text | None = None
    type: Literal["synonym", "broader", "narrower", "related", "expansion"] | None = None
    note: Text | None = None
    text: Text | None = None


class Renaming(BaseModel, extra="forbid"):
    """`subject` is its present name or its URI. An empty `name` withdraws the one given."""

    subject: Text
    name: Text


@router.get("/review/relations")
def doubtful_relations(
    thesaurus: Served,
    type: Annotated[tuple[queues.Type, ...], Query()] = queues.DEFAULT_TYPES,
    limit: Limit = 50,
) -> list[queues.Proposal]:
    """Undecided relations: likely synonyms, in turn with weak links between frequent terms.

    With a kept vocabulary, its proposed labels and links, the best first.
    """
    return thesaurus.review_relations(type, limit)


@router.get("/review/terms")
def proposed_terms(thesaurus: Served, limit: Limit = 50) -> list[queues.ProposedTerm]:
    """Undecided terms, the doubtful and frequent first, or a kept vocabulary's new concepts."""
    return thesaurus.review_terms(limit)


@router.get("/decisions")
def decisions(thesaurus: Served, limit: Limit = 100, offset: Offset = 0) -> list[Decision]:
    """Newest first."""
    return thesaurus.decisions()[::-1][offset : offset + limit]


@router.post("/decisions", dependencies=[_editing])
def decide(thesaurus: Served, verdict: Verdict) -> Decision:
    """Record a decision and publish it, as `thesaurus decide` does."""
    return decide_all(thesaurus, [verdict])[0]


@router.post("/decisions/batch", dependencies=[_editing])
def decide_all(
    thesaurus: Served, verdicts: Annotated[list[Verdict], Body(min_length=1, max_length=100)]
) -> list[Decision]:
    """Record and publish all of these or none, in about the time that one takes."""
    calls = [(verdict.action, _arguments(verdict)) for verdict in verdicts]
    with thesaurus.editing() as editor:
        return [getattr(editor, action)(**arguments) for action, arguments in calls]


def _arguments(verdict: Verdict) -> dict[str, str | None]:
    """Check that a verdict has just the fields that its action takes, and return them."""
    fields = _PAIR_FIELDS.get(verdict.action, [])
    given = verdict.model_dump(include={"related", "type", "text"}, exclude_none=True)
    if verdict.action == "define" and given:
        fields = ["text"]
    if list(given) != fields:
        names = " and ".join(f"`{name}`" for name in ["term", *fields])
        raise UserError(f"To {verdict.action}, give just {names}, and a `note` if you like.")
    return {"term": verdict.term, **given, "note": verdict.note}


@router.delete("/decisions", dependencies=[_editing])
def undo(
    thesaurus: Served, term: Text, related: Text | None = None, action: Text | None = None
) -> Decision:
    """Withdraw the decision about a pair, or about one term, and return it.

    A term may have two, if one is to define it. The later goes, or the one with this `action`.
    """
    return thesaurus.undo(term, related, action=action)


@router.post("/subjects/rename", dependencies=[_editing])
def rename_subject(thesaurus: Served, renaming: Renaming) -> Subject:
    """Name a subject and publish it, as `thesaurus rename-subject` does."""
    return thesaurus.rename_subject(renaming.subject, renaming.name)
