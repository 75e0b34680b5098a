"""A step: one entry in the log of what editors have done."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from thesaurus.model.decision import Decision, End
from thesaurus.model.senses import bare_key


@dataclass(frozen=True)
class Step:
    id: int
    author: str | None  # None if it was made before authors were recorded
    made_at: datetime
    note: str | None
    added: list[Decision]
    removed: list[Decision]  # those that it replaced or withdrew, as they were
    reverts: int | None = None  # the step that it takes back
    summary: str = ""  # is made from the others

    def __post_init__(self) -> None:
        added, removed = (", and to ".join(map(str, each)) for each in (self.added, self.removed))
        if self.reverts:
            parts = [removed and f"took back the decision to {removed}"]
            parts += [added and f"brought back the decision to {added}"]
        elif added:
            parts = [f"decided to {added}", removed and f"in place of the decision to {removed}"]
        else:
            parts = [f"withdrew the decision to {removed}"]
        summary = (", and " if self.reverts else ", ").join(filter(None, parts))
        object.__setattr__(self, "summary", summary)


def names_of(ends: Iterable[End]) -> set[str]:
    """List the texts by which the log finds the steps about these terms."""
    return {end.concept or name for end in ends for name in (end.label, bare_key(end.key))}
