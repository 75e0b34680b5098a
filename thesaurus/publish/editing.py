"""Records editors' decisions, and publishes them in the same transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, Engine, delete, select

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.base_vocabulary import read_base
from thesaurus.curation.decision_file import one_of
from thesaurus.curation.term_index import Subject, TermIndex
from thesaurus.ingest.records import storable
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.decision import ACTIONS, TYPES, Decision
from thesaurus.model.resolver import UnknownTermError
from thesaurus.publish.builds import published_build
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.edition import stored_decisions, stored_spellings
from thesaurus.publish.names import Names
from thesaurus.publish.publication import publish_assembly
from thesaurus.publish.quotations import lost_documents
from thesaurus.publish.subjects import give_name
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus_etl.errors import UserError

LONGEST_DEFINITION = 2000


class ConflictError(UserError):
    """A decision would break SKOS's integrity, given those that stand."""


@contextmanager
def editing(engine: Engine) -> Iterator["Editor"]:
    """Publish all that is decided in the block, or none of it."""
    with engine.begin() as connection:
        wait_for(connection, Lock.PUBLICATION)
        editor = Editor(connection)
        yield editor
        editor.save()


class Editor:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._build = published_build(connection)
        self._draft = read_draft(connection, self._build.id)
        self._spellings = stored_spellings(connection, self._build.id)
        self._base = read_base(connection, self._build.id)
        self._stored = stored_decisions(connection)
        self._index = TermIndex(self._draft, self._spellings, self._base, self._stored)
        self._names = Names(connection, self._index, self._build.config["language"])
        self._standing = self._index.latest(self._stored)  # by subject, oldest first
        self._places: dict[Decision, str] = {}  # of the new ones, for messages
        self._decided: set[object] = set()  # their subjects

    def accept(self, term: str, related: str, note: str | None = None) -> Decision:
        return self.add(term, related, self._names.published_type(term, related), note)

    def retype(self, term: str, related: str, type: str, note: str | None = None) -> Decision:
        return self.add(self._names.known(term), self._names.known(related), type, note)

    def add(
        self, term: str, related: str, type: str = "related", note: str | None = None
    ) -> Decision:
        decision = Decision("accept", term, related, one_of(TYPES, "type", type), note)
        return self._decide(self._names.translated(decision))

    def reject(self, term: str, related: str, note: str | None = None) -> Decision:
        term, related = map(self._names.known, (term, related))
        return self._decide(Decision("reject", term, related, note=note))

    def keep(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("keep", self._names.known(term), note=note))

    def block(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("block", self._names.known(term), note=note))

    def prefer(self, term: str, note: str | None = None) -> Decision:
        """Make a term the preferred label of its concept, in place of any earlier choice."""
        table, (_, concept) = tables.term.c, self._names.published(term)
        members = select(table.label, table.sense).where(table.concept == concept)
        names = self._connection.execute(members.where(table.status != "imported")).all()
        for label in {name for both in names for name in both if name}:
            self._withdraw(Decision("prefer", label))
        return self._decide(Decision("prefer", self._names.known(term), note=note))

    def define(self, term: str, text: str | None = None, note: str | None = None) -> Decision:
        """Set a concept's definition. An empty text removes it, and None accepts what is shown."""
        decision = Decision("define", self._names.known(term), note=note, definition=text)
        other = self._standing.get(self._subject(Decision("block", decision.term)))
        if other and other.action == "block":
            raise UserError(f"'{other.term}' is blocked. See `thesaurus decide undo`.")
        if text is not None:
            return self._decide(decision)
        (label, uri), row = self._names.published(term), tables.concept.c
        shown = select(*row["definition", "definition_origin", "definition_document"])
        found = self._connection.execute(shown.where(row.uri == uri, row.status != "imported"))
        text, origin, quoted = found.first() or (None, None, None)
        if not text:
            raise UserError(f"'{label}' has no definition to accept. Give a text to define it.")
        document = quoted and quoted.hex()
        return self._decide(replace(decision, definition=text, origin=origin, document=document))

    def rename_subject(self, uri: str, name: str) -> None:
        """Name the subject that has this URI. An empty name leaves it to the build again."""
        blocked = Blocklist.of(self._standing.values(), self._spellings)
        give_name(self._connection, uri, name, blocked)

    def undo(self, term: str, related: str | None = None, action: str | None = None) -> Decision:
        """Withdraw the latest decision about a pair or a term, or the one with this action."""
        actions = [one_of(ACTIONS, "action", action)] if action else ACTIONS
        standing = [each for each in self._standing.values() if each.action in actions]
        # A decision is listed under the labels of its day, which may name nothing now.
        found = [each for each in standing if (each.term, each.related) == (term, related)]
        if len({self._index.subject(each).terms for each in found}) != 1:
            about = self._subject(self._names.translated(Decision("", term, related)))
            found = [each for each in standing if about.covers(self._index.subject(each))]
        if not found:
            which = f"'{term}' alone" if related is None else f"'{term}' with '{related}'"
            raise UserError(f"There is no decision about {which}. See `thesaurus decide list`.")
        self._decided.add(subject := self._index.subject(found[-1]))
        return self._standing.pop(subject)

    def take(self, decisions: Sequence[tuple[str, Decision]]) -> int:
        """Add and count the decisions of a file, which may name terms that no build has had."""
        taken: dict[object, tuple[str, Decision]] = {}
        named = {stated.term for _, stated in decisions}
        for place, stated in decisions:
            try:
                if self._index.policy.needs_place and stated.action == "accept":
                    self._check_related(stated, named)
                decision = self._decide(self._names.translated(stated), f"{place}: ")
                first, other = taken.setdefault(self._index.subject(decision), (place, decision))
                is_same = self._index.constraint(other) == self._index.constraint(decision)
                if not is_same or other.definition != decision.definition:
                    raise UserError(f"It contradicts {first}. Keep one of the two.")
            except UserError as error:
                raise UserError(f"{place}: {error}") from None
        return len(taken)

    def _check_related(self, stated: Decision, named: set[str]) -> None:
        """Refuse an unknown parent, which may be mistyped and would become a new top concept."""
        related = stated.related or ""
        if stated.decided_at or related in named:  # a row with a date was exported, not typed
            return
        try:
            self._names.known(related)
        except UnknownTermError as error:
            raise UserError(f"{error} Or give it a row of its own, with `keep`.") from None

    @collecting_seldom()
    def save(self) -> None:
        # An old decision goes only when a new one, or `undo`, is about its subject.
        decisions = [d for d in self._stored if self._index.subject(d) not in self._decided]
        decisions += [d for subject, d in self._standing.items() if subject in self._decided]
        self._connection.execute(delete(tables.decision))
        rows = ((number, *astuple(decision)) for number, decision in enumerate(decisions, 1))
        copy.write(self._connection, tables.decision, rows)
        build_id, lost = self._build.id, lost_documents(self._connection, self._build.id)
        assembly = Assembly(self._draft, decisions, self._base, self._spellings, build_id, lost)
        for decision, reason in assembly.decided.refused.items():
            if decision in self._places:
                theirs = "change the kept vocabulary in its own file, or " * self._index.has_base
                raise ConflictError(
                    f"{self._places[decision]}Cannot {decision}: {reason}. Nothing is changed;"
                    f" {theirs}withdraw any decision that is in the way with"
                    " `thesaurus decide undo`."
                )
        publish_assembly(self._connection, build_id, assembly, self._build.config["base_uri"])

    def _decide(self, decision: Decision, place: str = "") -> Decision:
        now = datetime.now(UTC).replace(microsecond=0)
        decision = replace(self._names.resolved(decision), note=storable(decision.note))
        if decision.action in ("accept", "define") and not decision.decided_at:
            decision = self._names.qualified(decision)
        text = " ".join(storable(decision.definition or "").split())
        if len(text) > LONGEST_DEFINITION:
            raise UserError(f"A definition has at most {LONGEST_DEFINITION:,} characters.")
        decision = replace(decision, definition=text or None, decided_at=decision.decided_at or now)
        self._decided.add(subject := self._index.subject(decision))
        self._standing.pop(subject, None)  # so that it goes last
        self._standing[subject], self._places[decision] = decision, place
        return decision

    def _withdraw(self, like: Decision) -> None:
        self._decided.add(subject := self._subject(like))
        self._standing.pop(subject, None)

    def _subject(self, typed: Decision) -> Subject:
        return self._index.subject(self._names.resolved(typed))
