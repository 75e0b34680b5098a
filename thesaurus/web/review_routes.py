"""Routes for the review queues and editors' decisions."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field

from thesaurus.model.decision import Decision
from thesaurus.model.step import Step
from thesaurus.publish.verdicts import Verdict as Sent
from thesaurus.publish.verdicts import apply
from thesaurus.query import queues
from thesaurus.query.subjects import Subject
from thesaurus.web.courier import Editing
from thesaurus.web.parameters import Limit, Offset, Served, Text, one_at_a_time
from thesaurus_etl.errors import UserError

router = APIRouter(tags=["review"])
_editing = one_at_a_time()
_PAIR_FIELDS = {
    "accept": ["related"],
    "reject": ["related"],
    "merge": ["related"],
    "retype": ["related", "type"],
    "add": ["related", "type"],
}
_OPTIONAL_FIELDS = {
    "add": ["top"],
    "define": ["text"],
    "undo": ["related", "which"],
    "revert": ["related"],
}
StepId = Annotated[int, Field(ge=0, lt=2**31)]
Token = Annotated[Text, Field(min_length=8, max_length=100)]
Author = Annotated[Text | None, Query(max_length=100)]


class Verdict(BaseModel, extra="forbid"):
    """`type` says what `related` is to `term`.

    To define, give a `text`: an empty one to remove the definition, or none to accept it as shown.
    `undo` and `revert` take a `related` if they are about a pair. Of a term's two decisions, `undo`
    takes the later, or the one whose action is `which`.

    A verdict that has a `token` of your choice counts once, however often it is sent. It is refused
    if it would overrule a step later than `seen`, the `step` of the status that you last read.
    It withdraws the verdicts whose tokens it `replaces`. A `revert` takes the last of them back.
    """

    action: Literal[
        "accept", "reject", "retype", "add", "merge", "split", "prefer", "keep", "block", "define",
        "undo", "revert",
    ]  # fmt: skip
    term: Text
    related: Text | None = None
    type: Literal["synonym", "broader", "narrower", "related", "expansion"] | None = None
    note: Text | None = None
    text: Text | None = None
    top: bool | None = None
    which: Text | None = None
    token: Token | None = None
    seen: int | None = None
    replaces: Annotated[list[Token], Field(max_length=1000)] = []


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


@router.get("/history")
def history(
    thesaurus: Served,
    term: Text | None = None,
    limit: Limit = 100,
    after: StepId = 0,
    before: StepId | None = None,
) -> list[Step]:
    """Who decided, replaced or withdrew what, newest first: in all, or about a term's concept."""
    return thesaurus.history(term, limit, after=after, before=before)


@router.post("/decisions", dependencies=[_editing])
def decide(editing: Editing, verdict: Verdict, author: Author = None) -> Decision | None:
    """Record a decision and publish it, as `thesaurus decide` does. The exports follow shortly."""
    return decide_all(editing, [verdict], author)[0]


@router.post("/decisions/batch", dependencies=[_editing])
def decide_all(
    editing: Editing,
    verdicts: Annotated[list[Verdict], Body(min_length=1, max_length=100)],
    author: Author = None,
) -> list[Decision | None]:
    """Record and publish all of these or none, in about the time that one takes."""
    sent = [
        Sent(each.action, _arguments(each), each.token, each.seen, each.replaces)
        for each in verdicts
    ]
    with editing(author) as editor:
        return [apply(editor, each) for each in sent]


def _arguments(verdict: Verdict) -> dict[str, object]:
    """Check that a verdict has just the fields that its action takes, and return them."""
    fields, optional = (each.get(verdict.action, []) for each in (_PAIR_FIELDS, _OPTIONAL_FIELDS))
    given = verdict.model_dump(
        include={"related", "type", "text", "top", "which"}, exclude_none=True
    )
    if [name for name in given if name not in optional] != fields:
        names = " and ".join(f"`{name}`" for name in ["term", *fields])
        others = " or ".join(f"`{name}`" for name in [*optional, "note"])
        raise UserError(f"To {verdict.action}, give just {names}, and a {others} if you like.")
    named = {"action" if name == "which" else name: value for name, value in given.items()}
    return {"term": verdict.term, **named, "note": verdict.note}


@router.delete("/decisions", dependencies=[_editing])
def undo(
    editing: Editing,
    term: Text,
    related: Text | None = None,
    action: Text | None = None,
    author: Author = None,
) -> Decision:
    """Withdraw the decision about a pair, or about one term, and return it.

    A term may have two, if one is to define it. The later goes, or the one with this `action`.
    """
    with editing(author) as editor:
        return editor.undo(term, related, action)


@router.post("/subjects/rename", dependencies=[_editing])
def rename_subject(thesaurus: Served, renaming: Renaming) -> Subject:
    """Name a subject and publish it, as `thesaurus rename-subject` does."""
    return thesaurus.rename_subject(renaming.subject, renaming.name)
