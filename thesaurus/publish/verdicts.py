"""Decisions that are sent from afar, by an editor who may not have seen the latest ones."""

from collections.abc import Sequence
from typing import NamedTuple

from thesaurus.model.decision import Decision
from thesaurus.model.step import Step
from thesaurus.publish.editing import Editor
from thesaurus.publish.journal import OvertakenError
from thesaurus.store.steps import STEP


class Verdict(NamedTuple):
    action: str  # the name of an editor's method
    arguments: dict[str, object]
    token: str | None = None  # the sender's name for it, so that it can be sent again
    seen: int | None = None  # the latest step that its editor knew of
    replaces: Sequence[str] = ()  # the tokens of that editor's earlier verdicts on the same thing


def apply(editor: Editor, verdict: Verdict) -> Decision | None:
    """Return the decision that is made, withdrawn or taken back. None if there was none to."""
    journal, (action, arguments, token, seen, replaces) = editor.journal, verdict
    if token and (done := journal.named([token])):
        return _chief(done[0])
    if action == "revert" and replaces:
        found = journal.revertible(STEP.token == replaces[-1])
        if not found:  # it was refused, or is taken back already
            return None
        step = journal.take_back(found[0], None)
    else:
        own = {step.id for step in journal.named(replaces)} if replaces else set()
        for decision in journal.standing() if own else ():
            if decision.step in own:
                journal.remove(journal.subject_of(decision))
        getattr(editor, action)(**arguments)
        step = journal.steps[-1]
        for other in [*step.removed, *editor.rivals(step)] if seen is not None else ():
            # Within a batch, the earlier steps are the same editor's.
            if other.step not in own and (seen or 0) < other.step < journal.steps[0].id:
                raise OvertakenError(other)
    if token:
        journal.name_last(token)
    return _chief(step)


def _chief(step: Step) -> Decision:
    return [*step.removed, *step.added][0] if step.reverts else [*step.removed, *step.added][-1]
