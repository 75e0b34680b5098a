"""Records editors' decisions, and publishes them in the same transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from sqlalchemy import Connection, Engine, select

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.base_vocabulary import read_base
from thesaurus.curation.decision_file import one_of
from thesaurus.curation.term_index import Subject, TermIndex
from thesaurus.ingest.records import storable
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.decision import ACTIONS, TYPES, Decision
from thesaurus.model.step import Step, names_of
from thesaurus.publish.builds import published_build
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.edition import stored_decisions, stored_spellings
from thesaurus.publish.journal import ConflictError, Journal
from thesaurus.publish.names import Names
from thesaurus.publish.publication import publish_assembly
from thesaurus.publish.quotations import lost_documents
from thesaurus.publish.subjects import give_name
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.store import tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus.store.steps import naming
from thesaurus_etl.errors import UserError

LONGEST_DEFINITION = 2000


@contextmanager
def editing(engine: Engine, author: str | None = None) -> Iterator["Editor"]:
    """Publish all that is decided in the block, or none of it."""
    with engine.begin() as connection:
        wait_for(connection, Lock.PUBLICATION)
        editor = Editor(connection, author)
        yield editor
        editor.save()


class Editor:
    def __init__(self, connection: Connection, author: str | None) -> None:
        self._connection = connection
        self._build = published_build(connection)
        self._draft = read_draft(connection, self._build.id)
        self._spellings = stored_spellings(connection, self._build.id)
        self._base = read_base(connection, self._build.id)
        stored = stored_decisions(connection)
        self._index = TermIndex(self._draft, self._spellings, self._base, stored)
        self._names = Names(connection, self._index, self._build.config["language"])
        self.journal = Journal(connection, stored, self._index.subject, storable(author))
        numbers = connection.scalars(select(tables.conflict.c.decision))
        self._conflicting = {stored[n - 1] for n in numbers if n <= len(stored)}
        self._places: dict[Decision, str] = {}  # of the new ones, for messages

    def accept(self, term: str, related: str, note: str | None = None) -> Decision:
        return self.add(term, related, self._names.published_type(term, related), note)

    def retype(self, term: str, related: str, type: str, note: str | None = None) -> Decision:
        term, related = map(self._names.known, (term, related))
        self._unlink(term, related, unless=one_of(TYPES, "type", type))
        return self.add(term, related, type, note)

    def add(
        self,
        term: str,
        related: str,
        type: str = "related",
        note: str | None = None,
        top: bool = False,
    ) -> Decision:
        """A new parent in a kept vocabulary is refused as a slip, unless it is to be a `top`."""
        decision = Decision("accept", term, related, one_of(TYPES, "type", type), note)
        decision = self._names.translated(decision)
        parent = {"broader": decision.related, "narrower": decision.term}.get(decision.type or "")
        if parent and self._index.policy.needs_place and not top:
            self._names.known(parent, "`thesaurus decide add --top` makes it a top concept.")
        return self._decide(decision)

    def reject(self, term: str, related: str, note: str | None = None) -> Decision:
        term, related = map(self._names.known, (term, related))
        self._unlink(term, related)
        return self._decide(Decision("reject", term, related, note=note))

    def merge(self, term: str, related: str, note: str | None = None) -> Decision:
        return self.retype(term, related, "synonym", note)

    def split(self, term: str, note: str | None = None) -> list[Decision]:
        """Take a label out of its concept, by rejecting it with each of the others."""
        alone = self._names.resolved(
            Decision("reject", self._names.known(term), note=storable(note))
        )
        pairs = [alone.with_ends(alone.ends[0], end) for end in self._names.fellows(alone.term)]
        found = {self._index.subject(each): each for each in pairs}
        if not (others := [each for about, each in found.items() if len(about.terms) > 1]):
            raise UserError(f"'{alone.term}' has no synonym to be split from.")
        decisions = self.journal.add(*others)
        self._places |= dict.fromkeys(decisions, "")
        return decisions

    def keep(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("keep", self._names.known(term), note=note))

    def block(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("block", self._names.known(term), note=note))

    def prefer(self, term: str, note: str | None = None) -> Decision:
        """Make a term the preferred label of its concept, in place of any earlier choice."""
        label = self._names.known(term)
        for end in self._names.fellows(label):
            subject = self._index.subject(Decision("prefer", "").with_ends(end))
            if (other := self.journal.on(subject)) and other.action == "prefer":
                self.journal.remove(subject)
        return self._decide(Decision("prefer", label, note=note))

    def define(self, term: str, text: str | None = None, note: str | None = None) -> Decision:
        """Set a concept's definition. An empty text removes it, and None accepts what is shown."""
        decision = Decision("define", self._names.known(term), note=note, definition=text)
        other = self.journal.on(self._subject(Decision("block", decision.term)))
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
        blocked = Blocklist.of(self.journal.standing(), self._spellings)
        give_name(self._connection, uri, name, blocked)

    def undo(
        self,
        term: str,
        related: str | None = None,
        action: str | None = None,
        note: str | None = None,
    ) -> Decision:
        """Withdraw the latest decision about a pair or a term, or the one with this action."""
        actions = [one_of(ACTIONS, "action", action)] if action else ACTIONS
        standing = [each for each in self.journal.standing() if each.action in actions]
        if not (found := self._about(term, related, standing)):
            which = _which(term, related)
            raise UserError(f"There is no decision about {which}. See `thesaurus decide list`.")
        self.journal.remove(self._index.subject(found[-1]))
        self.journal.close([], storable(note))
        return found[-1]

    def revert(self, term: str, related: str | None = None, note: str | None = None) -> Step:
        """Take back the latest step about a pair or a term. Each call goes one further back."""
        texts = [term] if related is None else [term, related]
        ends = self._names.resolved(self._names.translated(Decision("", term, related))).ends
        ends += [end for text in texts for end in self._names.fellows(text)]
        steps = self.journal.revertible(naming({*texts, *names_of(ends)}))
        about = {*self._about(term, related, [d for s in steps for d in s.added + s.removed])}
        for step in steps:
            if not about.isdisjoint(step.added + step.removed):
                return self.journal.take_back(step, storable(note))
        which = _which(term, related)
        raise UserError(f"Nothing about {which} is left to revert. See `thesaurus decide history`.")

    def rivals(self, step: Step) -> list[Decision]:
        """List the other decisions that give a place to the new term that a step places."""
        if not self._index.policy.needs_place or not (placed := {*map(self._placed, step.added)}):
            return []
        standing = self.journal.standing(lambda subject: not subject.terms.isdisjoint(placed))
        return [each for each in standing if self._placed(each) in placed - {None}]

    def _placed(self, decision: Decision) -> int | None:
        is_placing = decision.type in ("broader", "synonym") or decision.action in ("keep", "block")
        term = self._index.terms(decision)[0]
        return term if is_placing and term not in self._index.owners else None

    def _about(self, term: str, related: str | None, among: Sequence[Decision]) -> list[Decision]:
        """Pick those about a term or a pair, or else about other labels of the pair's concepts."""
        # A decision is listed under the labels of its day, which may name nothing now.
        found = [each for each in among if (each.term, each.related) == (term, related)]
        subjects = {*map(self._index.subject, found)}
        if len({each.terms for each in subjects}) == 1:
            return [each for each in among if self._index.subject(each) in subjects]
        subject = self._subject(self._names.translated(Decision("", term, related)))
        found = [each for each in among if subject.covers(self._index.subject(each))]
        if not found and related is not None:
            subjects = self._between(term, related)
            found = [each for each in among if self._index.subject(each) in subjects]
        return found

    def _between(self, term: str, related: str) -> set[Subject]:
        """List the pairs of labels that join two published concepts."""
        own, others = map(self._names.fellows, (term, related))
        pairs = product(own, others) if own != others else ()
        return {self._index.subject(Decision("reject", "").with_ends(*pair)) for pair in pairs}

    def _unlink(self, term: str, related: str, unless: str | None = None) -> None:
        """Withdraw what was accepted of two concepts by any of their labels, but for one type."""
        for subject in self._between(term, related):
            other = self.journal.on(subject)
            if other and other.action == "accept" and other.type != unless:
                self.journal.remove(subject)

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
        self._names.known(related, "To add it, give it a row of its own, with `keep`.")

    @collecting_seldom()
    def save(self) -> None:
        decisions = self.journal.save()
        build_id, lost = self._build.id, lost_documents(self._connection, self._build.id)
        assembly = Assembly(self._draft, decisions, self._base, self._spellings, build_id, lost)
        restored = {each for step in self.journal.steps if step.reverts for each in step.added}
        for decision, reason in assembly.decided.refused.items():
            if decision in self._places or decision in restored:
                theirs = "Change the kept vocabulary in its own file, if that is in the way. "
                raise ConflictError(
                    f"{self._places.get(decision, '')}Cannot {decision}: {reason}. Nothing is"
                    f" changed. {theirs * self._index.has_base}Withdraw any decision that is in the"
                    " way with `thesaurus decide undo`."
                )
        if loss := next(self._losses(assembly), None):
            raise ConflictError(f"{loss}. Nothing is changed. Withdraw or move that first.")
        publish_assembly(self._connection, build_id, assembly, self._build.config["base_uri"])

    def _losses(self, assembly: Assembly) -> Iterator[str]:
        """Say what else would go or move, if new concepts lose the places that they had."""
        removed = [each for step in self.journal.steps for each in step.removed]
        for decision, reason in assembly.decided.unplaced.items() if removed else ():
            if decision not in self._conflicting:
                yield f"The decision to {decision} would no longer hold: {reason}"
        labels, tops = assembly.index.labels, assembly.decided.implied_tops()
        for kind, child, _ in map(assembly.index.constraint, removed if tops else ()):
            if kind == "broader" and child in tops:
                under = labels[tops[child]]
                yield f"{labels[child]} would become a top concept, since {under} is under it"

    def _decide(self, decision: Decision, place: str = "") -> Decision:
        note, author = map(storable, (decision.note, decision.author))
        decision = replace(self._names.resolved(decision), note=note, author=author)
        if decision.action in ("accept", "define") and not decision.decided_at:
            decision = self._names.qualified(decision)
        text = " ".join(storable(decision.definition or "").split())
        if len(text) > LONGEST_DEFINITION:
            raise UserError(f"A definition has at most {LONGEST_DEFINITION:,} characters.")
        (decision,) = self.journal.add(replace(decision, definition=text or None))
        self._places[decision] = place
        return decision

    def _subject(self, typed: Decision) -> Subject:
        return self._index.subject(self._names.resolved(typed))


def _which(term: str, related: str | None) -> str:
    return f"'{term}' alone" if related is None else f"'{term}' with '{related}'"
