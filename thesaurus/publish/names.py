"""Finds the terms, concepts and relations that an editor names."""

from dataclasses import replace
from functools import cached_property

from sqlalchemy import Connection, func, select

from thesaurus.curation.term_index import TermIndex
from thesaurus.ingest.records import storable
from thesaurus.model.decision import TYPE_OF_KIND, Decision, End
from thesaurus.model.resolver import UnknownTermError, unknown_term
from thesaurus.model.senses import bare_key, is_qualified, qualified_key
from thesaurus.store import copy, tables
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.normaliser import LONGEST_TERM, Normaliser, unqualified


class Names:
    def __init__(self, connection: Connection, index: TermIndex, language: str) -> None:
        self._connection, self._index, self._language = connection, index, language

    def translated(self, typed: Decision) -> Decision:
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

    def resolved(self, decision: Decision) -> Decision:
        """Give a decision all that a later build needs to find the terms that it names."""
        ends = (self._end(decision.action, end) for end in decision.ends)
        return decision.with_ends(*ends)

    def qualified(self, decision: Decision) -> Decision:
        """Name the sense that a decision is taken to be about, so that it stays with that one."""
        senses, terms = self._index.senses, self._index.terms(decision)

        def is_sense(term: int) -> bool:
            is_named = term in senses.siblings and is_qualified(senses.keys[term])
            return is_named and term not in senses.expansions

        ends = (
            senses.end(term) if is_sense(term) else end
            for end, term in zip(decision.ends, terms, strict=True)
        )
        return decision.with_ends(*ends)

    def _end(self, action: str, named: End) -> End:
        """Find the term that this names, or make a new one."""
        typed, _, concept, sense = named
        index, typed = self._index, self._issued.get(typed, typed)
        text = " ".join(storable(typed).split())
        is_sense = unqualified(text) != text
        if sense and is_sense and len(text) <= LONGEST_TERM:  # its qualifier may be an old one
            return End(text, self._new_key(text), None, storable(sense))
        term, concept = index.identify(typed, None if concept in self._issued else concept)
        if term is None:
            if not text or len(text) > LONGEST_TERM:
                raise UserError(f"A term has from 1 to {LONGEST_TERM} characters: '{text[:40]}'.")
            if not concept and text.lstrip("<").startswith(("http://", "https://")):
                raise UnknownTermError(f"No concept has the URI {text}. Check it, or give a label.")
            term = index.place(End(text, self._new_key(text)))
        if is_sense and index.senses.signature(term):
            return index.senses.end(term)
        label = index.resolver.labels[term]
        label = text if index.policy.spells(action, text, label) and not concept else label
        return End(label, index.resolver.keys[term], concept)

    def _new_key(self, text: str) -> str:
        resolver = self._index.resolver
        if (word := unqualified(text)) != text:
            known = resolver.exact(word)
            key = self._new_key(word) if known is None else bare_key(resolver.keys[known])
            return qualified_key(key, text[len(word) :])
        key = Normaliser(self._language).key(text) or text
        # A capital in its key keeps "Us" from being taken for "US".
        is_misread = resolver.is_function_word(text) and resolver.successor(text, key) is not None
        return key.capitalize() if is_misread else key

    @cached_property
    def _issued(self) -> dict[str, str]:
        """The label of each concept whose URI is one of ours."""
        concept = tables.concept.c
        ours = select(concept.uri, concept.label).where(concept.status != "imported")
        return dict(copy.read(self._connection, ours.where(~concept.deprecated)))

    def known(self, typed: str, remedy: str = "`thesaurus decide add` takes new terms.") -> str:
        """Refuse a text that names no term, so that a slip does not become a decision."""
        typed = storable(typed).strip() if self._index.resolver.exact(typed) is None else typed
        typed = self._as_uri(typed)
        if self._index.find(self._issued.get(typed, typed)) is None:
            published = self._connection.scalars(select(tables.term.c.label)).all()
            if typed not in published:  # as a label that an editor has respelt is
                raise unknown_term(typed, published, remedy)
        return typed

    def fellows(self, typed: str) -> list[End]:
        """Name each label of a term's published concept."""
        (_, uri), *_ = self._published(self.translated(Decision("accept", typed)))
        row = tables.term.c
        labels = select(func.coalesce(row.sense, row.label), row.status).where(row.concept == uri)
        return [
            self._end("", End(label, "", uri if status == "imported" else None))
            for label, status in self._connection.execute(labels.order_by(row.label)).all()
        ]

    def published(self, typed: str) -> tuple[str, str | None]:
        """Find a term's published label, and its concept's URI."""
        return self._published(Decision("accept", self.known(typed)))[0]

    def _published(self, typed: Decision) -> list[tuple[str, str | None]]:
        decision = self.resolved(typed)
        ends = zip(decision.ends, self._index.terms(decision), strict=True)
        return [(end.label, end.concept) if end.concept else self._of_row(row) for end, row in ends]

    def _of_row(self, row: int) -> tuple[str, str | None]:
        index, term = self._index, tables.term.c
        drafted, key = index.labels[row], index.resolver.keys[row]
        found = select(term.label, term.concept).where(
            (term.label == drafted) | (term.sense == drafted) | (term.key == key)
        )
        order = term.label != drafted, term.sense.is_distinct_from(drafted), term.label
        published = self._connection.execute(found.order_by(*order)).first()
        return (published.label, published.concept) if published else (drafted, None)

    def published_type(self, term: str, related: str) -> str:
        """Find the type that a pair is proposed with, or else that the term's entry gives it."""
        pair = Decision("accept", self.known(term), self.known(related))
        (term, one), (related, other) = self._published(pair)
        if kind := self._proposed_kind(term, one, other):
            return TYPE_OF_KIND[kind]
        row = tables.relation.c
        stated = select(row.type).where(row.term == term, row.related == related)
        stated = stated.where(row.term_concept == one, row.related_concept == other)
        if kind := self._connection.scalar(stated.order_by(row.rank)):
            return "expansion" if kind == "synonym" and one != other else str(kind)
        if (kind := self._proposed_kind(related, other, one)) in ("label", "broader"):
            return "synonym" if kind == "label" else "narrower"
        raise UserError(
            f"The entry of '{term}' does not list '{related}'. Relate them with"
            " `thesaurus decide add`."
        )

    def _proposed_kind(self, term: str, concept: str | None, related: str | None) -> str | None:
        """Find how a term is most likely proposed for the concept with the URI `related`."""
        row = tables.proposal.c
        is_own = row.concept == concept if concept else row.term == term
        offered = select(row.kind).where(is_own, row.related_concept == (related or ""))
        likeliest = func.coalesce(row.parent_score, row.score).desc()
        kind: str | None = self._connection.scalar(offered.order_by(likeliest))
        return kind
