"""An editor's decision about a term or a pair of terms."""

from dataclasses import dataclass
from datetime import datetime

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

    @property
    def defined_as(self) -> Definition:
        document = bytes.fromhex(self.document) if self.document else None
        return Definition(self.definition or "", self.origin or "editor", document)

    @property
    def ends(self) -> list[tuple[str, str, str | None]]:
        """The label, key and base concept of its term, and of the related term if it has one."""
        ends = [(self.term, self.term_key, self.concept)]
        if self.related is not None:
            ends.append((self.related, self.related_key or "", self.related_concept))
        return ends

    def __str__(self) -> str:
        if self.action == "define" and not self.definition:
            return f"leave '{self.term}' undefined"
        if self.related is None:
            return f"{self.action} '{self.term}'"
        if self.type is None:
            return f"{self.action} '{self.term}' with '{self.related}'"
        phrase = _PHRASES.get(self.type, f"{self.type} than")
        return f"{self.action} '{self.related}' as {phrase} '{self.term}'"
