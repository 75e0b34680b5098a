"""Writes the published thesaurus to files."""

from typing import NamedTuple

WRITERS = {
    "skos": "thesaurus.export.skos:write",
    "solr": "thesaurus.export.solr:write",
    "csv": "thesaurus.export.rows:write_csv",
    "jsonl": "thesaurus.export.rows:write_jsonl",
    "terms": "thesaurus.export.rows:write_terms",
    "proposals": "thesaurus.export.proposals:write",
    "additions": "thesaurus.export.additions:write_additions",
}


class Exported(NamedTuple):
    written: int
    unit: str  # "concepts", "rules", ...
    notes: tuple[str, ...] = ()  # what was left out, and why

    def __str__(self) -> str:
        return f"{self.written:,} {self.unit.removesuffix('s') if self.written == 1 else self.unit}"
