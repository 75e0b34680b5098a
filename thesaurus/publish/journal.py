"""The decisions that stand, and the steps by which one editor changes them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, replace
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, delete, select

from thesaurus.curation.term_index import Subject
from thesaurus.model.decision import Decision
from thesaurus.model.step import Step
from thesaurus.store import copy, tables
from thesaurus.store.steps import STEP, latest_step, read_steps, write_steps
from thesaurus_etl.errors import UserError


class ConflictError(UserError):
    """A decision cannot stand with the others."""


class OvertakenError(ConflictError):
    """Someone has decided the same thing since the editor last looked."""

    def __init__(self, other: Decision) -> None:
        note = f" ({other.note})" if other.note else ""
        super().__init__(
            f"{other.author or 'Someone'} has since decided to {other}{note}. Nothing is changed."
        )
        self.step = other.step


class Journal:
    """A step gathers what is removed until it is closed. The caller has the publication lock."""

    def __init__(
        self,
        connection: Connection,
        stored: Sequence[Decision],
        subject_of: Callable[[Decision], Subject],
        author: str | None,
    ) -> None:
        self._connection, self.subject_of, self.author = connection, subject_of, author
        # A rebuild that merges two terms may leave several on one subject. The last one counts.
        self._by_subject = defaultdict[Subject, list[Decision]](list)
        for decision in stored:
            self._by_subject[subject_of(decision)].append(decision)
        self._last, self._removed = latest_step(connection), list[Decision]()
        self.steps: list[Step] = []
        self._tokens: dict[int, str] = {}
        self._saved = 0  # how many of the steps are in the log

    @property
    def decisions(self) -> list[Decision]:
        """Oldest first."""
        return sorted((d for own in self._by_subject.values() for d in own), key=lambda d: d.step)

    def standing(self, is_wanted: Callable[[Subject], bool] = bool) -> list[Decision]:
        """List the decisions that count, oldest first."""
        found = (own[-1] for about, own in self._by_subject.items() if own and is_wanted(about))
        return sorted(found, key=lambda each: each.step)

    def on(self, subject: Subject) -> Decision | None:
        return next(reversed(self._by_subject.get(subject, [])), None)

    def remove(self, subject: Subject) -> None:
        self._removed += self._by_subject.pop(subject, [])

    def add(self, *decisions: Decision) -> list[Decision]:
        """End the step with some decisions, each of which replaces any on its subject."""
        added = []
        for each in decisions:
            author, time = each.author or self.author, each.decided_at or _now()
            added.append(replace(each, author=author, decided_at=time, step=self._last + 1))
            self.remove(self.subject_of(each))
        return self.close(added, added[0].note).added

    def close(
        self, added: Sequence[Decision], note: str | None, reverts: int | None = None
    ) -> Step:
        for decision in added:
            self._by_subject[self.subject_of(decision)].append(decision)
        self._last, removed, self._removed = self._last + 1, self._removed, []
        self.steps.append(Step(self._last, self.author, _now(), note, [*added], removed, reverts))
        return self.steps[-1]

    def take_back(self, step: Step, note: str | None) -> Step:
        """Put back what a step removed, unless a later one has decided the same thing."""
        subjects = dict.fromkeys(map(self.subject_of, step.added + step.removed))
        for subject in subjects:
            if (other := self.on(subject)) and other.step != step.id:
                raise OvertakenError(other)
        if any(not self.on(self.subject_of(each)) for each in step.added):
            raise ConflictError(f"The decision to {step.added[0]} has since been withdrawn.")
        for subject in subjects:
            self.remove(subject)
        return self.close(step.removed, note, step.id)

    def name_last(self, token: str) -> None:
        self._tokens[self._last] = token

    def named(self, tokens: Iterable[str]) -> list[Step]:
        return self.logged(copy.among(STEP.token, tokens))

    def revertible(self, condition: ColumnElement[bool]) -> list[Step]:
        """List the steps that have not been taken back, and take none back, newest first."""
        undone = select(tables.step.alias().c.reverts)
        undone = undone.where(undone.selected_columns[0].is_not(None))
        return self.logged(condition & STEP.reverts.is_(None) & STEP.id.not_in(undone))

    def logged(self, condition: ColumnElement[bool]) -> list[Step]:
        self._log()
        return read_steps(self._connection, condition)

    def save(self) -> list[Decision]:
        self._log()
        self._connection.execute(delete(tables.decision))
        numbered = enumerate(decisions := self.decisions, 1)
        copy.write(self._connection, tables.decision, ((n, *astuple(d)) for n, d in numbered))
        return decisions

    def _log(self) -> None:
        write_steps(self._connection, self.steps[self._saved :], self._tokens)
        self._saved = len(self.steps)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
