"""Writes the published thesaurus to files."""

from typing import TYPE_CHECKING, NamedTuple

from thesaurus.model.exports import Export

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from thesaurus.config import Project

WRITERS = {
    "skos": "thesaurus.export.skos:write",
    "solr": "thesaurus.export.solr:write",
    "csv": "thesaurus.export.spreadsheet:write_relations",
    "jsonl": "thesaurus.export.jsonl:write",
    "terms": "thesaurus.export.spreadsheet:write_terms",
    "proposals": "thesaurus.export.proposals:write",
    "additions": "thesaurus.export.additions:write_additions",
}


class Exported(NamedTuple):
    written: int
    unit: str  # "concepts", "rules", ...
    notes: tuple[str, ...] = ()  # what was left out, and why

    def __str__(self) -> str:
        return f"{self.written:,} {self.unit.removesuffix('s') if self.written == 1 else self.unit}"


def export(engine: "Engine", project: "Project", wanted: Export) -> Exported:
    """Write one file from one snapshot. Relative paths start at the project's folder."""
    from thesaurus.export.running import run_export

    return run_export(engine, project, wanted)
