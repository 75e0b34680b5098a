"""Records editors' decisions, and publishes them in the same transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, Engine, delete, select

from etl.errors import UserError
from etl.text.folding import LONGEST_TERM, Folder
from thesaurus.build.delivery import deliver
from thesaurus.build.edition import stored_decisions, stored_spellings
from thesaurus.build.publication import publish
from thesaurus.build.records import published_build
from thesaurus.config import Project
from thesaurus.entries import UnknownTermError, read_entry
from thesaurus.load.records import storable
from thesaurus.relations.decision_file import one_of
from thesaurus.relations.decisions import TYPES, Decision, Names, edit
from thesaurus.relations.draft import Draft
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for


class ConflictError(UserError):
    """A decision would break SKOS's integrity, given those that stand."""


@contextmanager
def editing(engine: Engine, project: Project) -> Iterator["Editor"]:
    """All that is decided in the block is published, or none of it."""
    with engine.begin() as connection:
        wait_for(connection, Lock.PUBLICATION)
        editor = Editor(connection)
        yield editor
        editor.save()
    deliver(engine, project)


class Editor:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._build = published_build(connection)
        self._draft = Draft.read(connection, self._build.id)
        self._spellings = stored_spellings(connection, self._build.id)
        self._names = Names(self._draft, self._spellings)
        self._standing: dict[object, Decision] = {}  # by subject, oldest first
        self._stored = stored_decisions(connection)
        for decision in self._stored:
            self._put(decision)
        self._places: dict[Decision, str] = {}  # of the new ones, for messages
        self._decided: set[object] = set()  # their subjects

    def accept(self, term: str, related: str, note: str | None) -> Decision:
        return self.add(term, related, self._published_type(term, related), note)

    def retype(self, term: str, related: str, kind: str, note: str | None) -> Decision:
        return self.add(self._known(term), self._known(related), kind, note)

    def add(self, term: str, related: str, kind: str, note: str | None) -> Decision:
        return self._decide(Decision("accept", term, related, one_of(TYPES, "type", kind), note))

    def reject(self, term: str, related: str, note: str | None) -> Decision:
        return self._decide(Decision("reject", self._known(term), self._known(related), note=note))

    def keep(self, term: str, note: str | None) -> Decision:
        return self._decide(Decision("keep", self._known(term), note=note))

    def block(self, term: str, note: str | None) -> Decision:
        return self._decide(Decision("block", self._known(term), note=note))

    def prefer(self, term: str, note: str | None) -> Decision:
        """This takes the place of any earlier choice for the term's concept."""
        table, term = tables.term, self._known(term)
        concept = select(table.c.concept).where(table.c.label == term).scalar_subquery()
        for label in self._connection.scalars(
            select(table.c.label).where(table.c.concept == concept)
        ):
            self._withdraw(Decision("prefer", label))
        return self._decide(Decision("prefer", term, note=note))

    def undo(self, term: str, related: str | None) -> Decision:
        if undone := self._withdraw(Decision("", term, related)):
            return undone
        about = f"'{term}' alone" if related is None else f"'{term}' with '{related}'"
        raise UserError(f"There is no decision about {about}. See `thesaurus decide list`.")

    def take(self, decisions: Iterable[tuple[str, Decision]]) -> int:
        """Decisions from a file, which may name terms that no build has had yet."""
        taken: dict[object, tuple[str, Decision]] = {}
        for place, stated in decisions:
            try:
                decision = self._decide(stated, f"{place}: ")
                first, other = taken.setdefault(self._names.subject(decision), (place, decision))
                if self._names.ruling(other) != self._names.ruling(decision):
                    raise UserError(f"It contradicts {first}. Keep one of the two.")
            except UserError as error:
                raise UserError(f"{place}: {error}") from None
        return len(taken)

    def save(self) -> None:
        # An old decision goes only when a new one, or `undo`, is about its subject.
        decisions = [d for d in self._stored if self._names.subject(d) not in self._decided]
        decisions += [d for subject, d in self._standing.items() if subject in self._decided]
        for decision, reason in edit(self._draft, decisions, self._spellings).refused.items():
            if decision in self._places:
                raise ConflictError(
                    f"{self._places[decision]}Cannot {decision}: {reason}. Nothing is changed;"
                    " withdraw any decision that is in the way with `thesaurus decide undo`."
                )
        self._connection.execute(delete(tables.decision))
        rows = ((number, *astuple(decision)) for number, decision in enumerate(decisions, 1))
        copy.write(self._connection, tables.decision, rows)
        publish(self._connection, self._build.id, self._draft, self._build.config["base_uri"])

    def _decide(self, decision: Decision, place: str = "") -> Decision:
        now = datetime.now(UTC).replace(microsecond=0)
        decision = replace(self._resolved(decision), note=storable(decision.note))
        decision = replace(decision, decided_at=decision.decided_at or now)
        self._decided.add(self._put(decision))
        self._places[decision] = place
        return decision

    def _put(self, decision: Decision) -> object:
        self._standing.pop(subject := self._names.subject(decision), None)
        self._standing[subject] = decision
        return subject

    def _withdraw(self, like: Decision) -> Decision | None:
        self._decided.add(subject := self._names.subject(self._resolved(like)))
        return self._standing.pop(subject, None)

    def _resolved(self, decision: Decision) -> Decision:
        label, key = self._term(decision.term)
        other, other_key = (
            (None, None) if decision.related is None else self._term(decision.related)
        )
        return replace(decision, term=label, term_key=key, related=other, related_key=other_key)

    def _term(self, typed: str) -> tuple[str, str]:
        """The label and key of the term that this is a spelling of, or of a new one."""
        names = self._names
        if (term := names.find(typed)) is None:
            text = " ".join(storable(typed).split())
            if not text or len(text) > LONGEST_TERM:
                raise UserError(f"A term has from 1 to {LONGEST_TERM} characters: '{text[:40]}'.")
            term = names.place(text, Folder(self._build.config["language"]).key(text) or text)
        return names.labels[term], names.keys[term]

    def _known(self, typed: str) -> str:
        """A slip of the finger must not become a decision about a term that does not exist."""
        if (term := self._names.find(typed)) is not None:
            return self._names.labels[term]
        try:
            return read_entry(self._connection, typed, 0).term
        except UnknownTermError as error:
            raise UnknownTermError(f"{error} `thesaurus decide add` takes new terms.") from None

    def _published_type(self, term: str, related: str) -> str:
        term, related, row = self._known(term), self._known(related), tables.relation.c
        stated = select(row.type, row.term_concept == row.related_concept)
        found = self._connection.execute(stated.where(row.term == term, row.related == related))
        for kind, is_one_concept in found:
            return "expansion" if kind == "synonym" and not is_one_concept else str(kind)
        raise UserError(
            f"The entry of '{term}' does not list '{related}'. Relate them with"
            " `thesaurus decide add`."
        )
