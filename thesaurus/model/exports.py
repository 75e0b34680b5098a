"""What can be exported, and the options of each format."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from thesaurus_etl.errors import suggestion

FORMATS = ("skos", "solr", "csv", "jsonl", "terms", "proposals", "additions")
QUESTIONS = "questions"  # for a language model: exported by hand, and with no options
OF_PROPOSALS = ("proposals", "additions")
KINDS = ("concept", "label", "broader", "related")  # of proposal
TYPES = ("synonym", "broader", "narrower", "related")
STATUSES = ("imported", "accepted", "proposed")
SYNTAXES = ("turtle", "ntriples", "rdfxml", "jsonld")
STDOUT = "-"
_OF_RELATIONS = ("skos", "solr", "csv", "jsonl")
_ONLY_FOR = {
    "min_score": _OF_RELATIONS + OF_PROPOSALS,
    "max_rank": _OF_RELATIONS + OF_PROPOSALS,
    "types": _OF_RELATIONS,
    "statuses": (*_OF_RELATIONS, "terms", "additions"),
    "kinds": OF_PROPOSALS,
    "syntax": ("skos", "additions"),
    "subjects": ("skos",),
    "max_rules": ("solr",),
    "stop_words": ("solr",),
}


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    """A file to write, and which relations go into it."""

    format: str
    path: str
    min_score: float | None = None
    max_rank: Annotated[int, Meta(ge=1, le=32767)] | None = None
    types: tuple[str, ...] = ()  # by default all, but for `solr` only synonyms
    statuses: tuple[str, ...] = ()  # by default all, but with a base vocabulary none proposed
    kinds: tuple[str, ...] = ()
    syntax: str | None = None
    subjects: bool | None = None  # by default they are written, but not with a base vocabulary
    max_rules: Annotated[int, Meta(ge=1)] | None = None
    stop_words: str | None = None  # a file

    def __post_init__(self) -> None:
        for what, given, known in (
            ("format", [self.format], FORMATS),
            ("type", self.types, TYPES),
            ("status", self.statuses, STATUSES),
            ("kind", self.kinds, KINDS),
            ("syntax", [self.syntax] if self.syntax else [], SYNTAXES),
        ):
            for name in given:
                if name not in known:
                    raise ValueError(f"unknown {what} '{name}'. {suggestion(name, known)}")
        for option, owners in _ONLY_FOR.items():
            if getattr(self, option) and self.format not in owners:
                formats = f"formats {', '.join(owners)}" if owners[1:] else f"format '{owners[0]}'"
                raise ValueError(f"`{option}` is only for the {formats}")
        if not math.isfinite(self.min_score or 0):
            raise ValueError("`min_score` must be a finite number")
