"""An editor's decision about a term or a pair of terms."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from thesaurus.model.definition import Definition, Origin

ACTIONS = ("accept", "reject", "prefer", "keep", "block", "define")
TYPES = ("synonym", "broader", "narrower", "related", "expansion")
# The type of the decision that accepts each kind of proposal
TYPE_OF_KIND = {
    "concept": "broader",
    "label": "synonym",
    "broader": "broader",
    "related": "related",
}
_PHRASES = {"synonym": "a synonym of", "expansion": "an expansion of", "related": "related to"}


class End(NamedTuple):
    """How a decision names one of its terms."""

    label: str
    key: str
    concept: str | None = None  # the URI of its base concept
    sense: str | None = None  # its signature, if it is one sense of a word


@dataclass(frozen=True)
class Decision:
    """A row of the table `decision`. An accepted pair reads "`related` is a `type` of `term`"."""

    action: str
    term: str
    related: str | None = None
    type: str | None = None
    note: str | None = None
    decided_at: datetime | None = None
    term_key: str = ""
    related_key: str | None = None
    concept: str | None = None  # the URI of a base concept, which outlasts a change of its label
    related_concept: str | None = None
    adopted_in: int | None = None  # the first build whose base vocabulary stated it too
    # These are for `define`. Without a text, it removes the definition.
    definition: str | None = None
    origin: Origin | None = None
    document: str | None = None  # the hash of the one that is quoted, in hexadecimal
    # The signature of a term that is one sense of a word. It outlasts a change of the qualifier.
    term_sense: str | None = None
    related_sense: str | None = None
    author: str | None = None
    step: int = field(default=0, compare=False)  # of the log, in which it was made

    @property
    def defined_as(self) -> Definition:
        document = bytes.fromhex(self.document) if self.document else None
        return Definition(self.definition or "", self.origin or "editor", document)

    @property
    def ends(self) -> list[End]:
        """Its term, and the related term if it has one."""
        ends = [End(self.term, self.term_key, self.concept, self.term_sense)]
        if self.related is not None:
            key = self.related_key or ""
            ends.append(End(self.related, key, self.related_concept, self.related_sense))
        return ends

    def with_ends(self, own: End, other: End | None = None) -> "Decision":
        """Name its terms in this way."""
        label, key, concept, sense = own
        named = replace(self, term=label, term_key=key, concept=concept, term_sense=sense)
        if other is None:
            return named
        label, key, concept, sense = other
        named = replace(named, related=label, related_key=key)
        return replace(named, related_concept=concept, related_sense=sense)

    def __str__(self) -> str:
        if self.action == "define" and not self.definition:
            return f"leave '{self.term}' undefined"
        if self.related is None:
            return f"{self.action} '{self.term}'"
        if self.type is None:
            return f"{self.action} '{self.term}' with '{self.related}'"
        phrase = _PHRASES.get(self.type, f"{self.type} than")
        return f"{self.action} '{self.related}' as {phrase} '{self.term}'"
