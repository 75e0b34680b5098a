"""Records editors' decisions, and publishes them in the same transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import Connection, Engine, delete, func, select

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.base_vocabulary import read_base
from thesaurus.curation.decision_file import one_of
from thesaurus.curation.term_index import TermIndex
from thesaurus.ingest.records import storable
from thesaurus.model.decision import ACTIONS, TYPE_OF_KIND, TYPES, Decision
from thesaurus.model.resolver import UnknownTermError, unknown_term
from thesaurus.publish.builds import published_build
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.edition import stored_decisions, stored_spellings
from thesaurus.publish.publication import publish_assembly
from thesaurus.publish.quotations import lost_documents
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.normaliser import LONGEST_TERM, Normaliser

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
        self._index = TermIndex(self._draft, self._spellings, self._base)
        self._stored = stored_decisions(connection)
        self._standing = self._index.latest(self._stored)  # by subject, oldest first
        self._places: dict[Decision, str] = {}  # of the new ones, for messages
        self._decided: set[object] = set()  # their subjects

    def accept(self, term: str, related: str, note: str | None = None) -> Decision:
        return self.add(term, related, self._published_type(term, related), note)

    def retype(self, term: str, related: str, type: str, note: str | None = None) -> Decision:
        return self.add(self._known(term), self._known(related), type, note)

    def add(
        self, term: str, related: str, type: str = "related", note: str | None = None
    ) -> Decision:
        decision = Decision("accept", term, related, one_of(TYPES, "type", type), note)
        return self._decide(self._translated(decision))

    def reject(self, term: str, related: str, note: str | None = None) -> Decision:
        return self._decide(Decision("reject", self._known(term), self._known(related), note=note))

    def keep(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("keep", self._known(term), note=note))

    def block(self, term: str, note: str | None = None) -> Decision:
        return self._decide(Decision("block", self._known(term), note=note))

    def prefer(self, term: str, note: str | None = None) -> Decision:
        """Make a term the preferred label of its concept, in place of any earlier choice."""
        table, (_, concept) = tables.term.c, self._published(term)
        members = select(table.label).where(table.concept == concept, table.status != "imported")
        for label in self._connection.scalars(members).all():
            self._withdraw(Decision("prefer", label))
        return self._decide(Decision("prefer", self._known(term), note=note))

    def define(self, term: str, text: str | None = None, note: str | None = None) -> Decision:
        """Set a concept's definition. An empty text removes it, and None accepts what is shown."""
        decision = Decision("define", self._known(term), note=note, definition=text)
        other = self._standing.get(self._index.subject(self._resolved(Decision("", decision.term))))
        if other and other.action == "block":
            raise UserError(f"'{other.term}' is blocked. See `thesaurus decide undo`.")
        if text is not None:
            return self._decide(decision)
        (label, uri), row = self._published(term), tables.concept.c
        shown = select(*row["definition", "definition_origin", "definition_document"])
        found = self._connection.execute(shown.where(row.uri == uri, row.status != "imported"))
        text, origin, quoted = found.first() or (None, None, None)
        if not text:
            raise UserError(f"'{label}' has no definition to accept. Give a text to define it.")
        document = quoted and quoted.hex()
        return self._decide(replace(decision, definition=text, origin=origin, document=document))

    def undo(self, term: str, related: str | None = None, action: str | None = None) -> Decision:
        """Withdraw the latest decision about a pair or a term, or the one with this action."""
        actions = [one_of(ACTIONS, "action", action)] if action else ACTIONS
        standing = [each for each in self._standing.values() if each.action in actions]
        # A decision is listed under the labels of its day, which may name nothing now.
        found = [each for each in standing if (each.term, each.related) == (term, related)]
        if len({self._index.subject(each)[0] for each in found}) != 1:
            like = self._resolved(self._translated(Decision("", term, related)))
            about = self._index.subject(like)[:2]
            found = [each for each in standing if self._index.subject(each)[:2] == about]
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
                decision = self._decide(self._translated(stated), f"{place}: ")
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
            self._known(related)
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
        publish_assembly(self._connection, self._build.id, assembly, self._build.config["base_uri"])

    def _decide(self, decision: Decision, place: str = "") -> Decision:
        now = datetime.now(UTC).replace(microsecond=0)
        decision = replace(self._resolved(decision), note=storable(decision.note))
        text = " ".join(storable(decision.definition or "").split())
        if len(text) > LONGEST_DEFINITION:
            raise UserError(f"A definition has at most {LONGEST_DEFINITION:,} characters.")
        decision = replace(decision, definition=text or None, decided_at=decision.decided_at or now)
        self._decided.add(subject := self._index.subject(decision))
        self._standing.pop(subject, None)  # so that it goes last
        self._standing[subject], self._places[decision] = decision, place
        return decision

    def _withdraw(self, like: Decision) -> None:
        self._decided.add(subject := self._index.subject(self._resolved(like)))
        self._standing.pop(subject, None)

    def _translated(self, typed: Decision) -> Decision:
        """Name by their URIs the base concepts that a decision names in another language."""
        index, term, related = self._index, typed.term, typed.related
        # A base concept may be given such a label in the project's language too.
        is_labelling = typed.type == "synonym" and any(
            index.find(text) in index.owners for text, *_ in typed.ends
        )
        if is_labelling or typed.decided_at:  # a row with a date was exported, not typed
            return typed
        return replace(typed, term=self._as_uri(term), related=related and self._as_uri(related))

    def _as_uri(self, typed: str) -> str:
        """Find the base concept whose label in another language this is, unless it is a term."""
        if not self._index.has_base or self._index.find(typed) is not None:
            return typed
        found = func.thesaurus_store.translated(storable(typed)).table_valued("concept")
        uris = self._connection.scalars(select(found)).all()
        if len(uris) > 1:
            raise self._index.ambiguity(typed, uris)
        return str(uris[0]) if uris else typed

    def _resolved(self, decision: Decision) -> Decision:
        label, key, concept = self._term(decision.term, decision.concept)
        decision = replace(decision, term=label, term_key=key, concept=concept)
        if decision.related is None:
            return decision
        label, key, concept = self._term(decision.related, decision.related_concept)
        return replace(decision, related=label, related_key=key, related_concept=concept)

    def _term(self, typed: str, concept: str | None = None) -> tuple[str, str, str | None]:
        """Find the label, key and base concept of the term that this names, or of a new one."""
        index, typed = self._index, self._issued.get(typed, typed)
        text = " ".join(storable(typed).split())
        term, concept = index.identify(typed, None if concept in self._issued else concept)
        if term is None:
            if not text or len(text) > LONGEST_TERM:
                raise UserError(f"A term has from 1 to {LONGEST_TERM} characters: '{text[:40]}'.")
            if not concept and text.lstrip("<").startswith(("http://", "https://")):
                raise UnknownTermError(f"No concept has the URI {text}. Check it, or give a label.")
            term = index.place(text, self._new_key(text))
        is_as_typed = index.policy.editors_spell and not concept
        return text if is_as_typed else index.labels[term], index.keys[term], concept

    def _new_key(self, text: str) -> str:
        resolver = self._index.resolver
        # Without its qualifier, "Earth (element)" would be taken for a base's "Earth (planet)".
        whole = text.replace(" (", " ") if self._index.has_base else text
        key = Normaliser(self._build.config["language"]).key(whole) or text
        # A capital in its key keeps "Us" from being taken for "US".
        is_misread = resolver.is_function_word(text) and resolver.successor(text, key) is not None
        return key.capitalize() if is_misread else key

    @cached_property
    def _issued(self) -> dict[str, str]:
        """The label of each concept whose URI is one of ours."""
        concept = tables.concept.c
        ours = select(concept.uri, concept.label).where(concept.status != "imported")
        return dict(copy.read(self._connection, ours.where(~concept.deprecated)))

    def _known(self, typed: str) -> str:
        """Refuse a text that names no term, so that a slip does not become a decision."""
        typed = storable(typed).strip() if self._index.resolver.exact(typed) is None else typed
        typed = self._as_uri(typed)
        if self._index.find(self._issued.get(typed, typed)) is None:
            published = self._connection.scalars(select(tables.term.c.label)).all()
            if typed not in published:  # as a label that an editor has respelt is
                raise unknown_term(typed, published, "`thesaurus decide add` takes new terms.")
        return typed

    def _published(self, typed: str) -> tuple[str, str | None]:
        """Find a term's published label, and its concept's URI."""
        label, key, concept = self._term(self._known(typed))
        if concept:
            return label, concept
        drafted, term = self._index.labels[self._index.place(label, key)], tables.term.c
        found = select(term.label, term.concept).where((term.label == drafted) | (term.key == key))
        row = self._connection.execute(found.order_by(term.label != drafted, term.label)).first()
        return (row.label, row.concept) if row else (drafted, None)

    def _published_type(self, term: str, related: str) -> str:
        """Find the type that a pair is proposed with, or else that the term's entry gives it."""
        (term, one), (related, other) = self._published(term), self._published(related)
        offer, row = tables.proposal.c, tables.relation.c
        is_own = offer.concept == one if one else offer.term == term
        likeliest = func.coalesce(offer.parent_score, offer.score).desc()
        offered = select(offer.kind).where(is_own, offer.related_concept == other)
        if kind := self._connection.scalar(offered.order_by(likeliest)):
            return TYPE_OF_KIND[kind]
        stated = select(row.type).where(row.term == term, row.related == related)
        stated = stated.where(row.term_concept == one, row.related_concept == other)
        if kind := self._connection.scalar(stated.order_by(row.rank)):
            return "expansion" if kind == "synonym" and one != other else str(kind)
        raise UserError(
            f"The entry of '{term}' does not list '{related}'. Relate them with"
            " `thesaurus decide add`."
        )
