"""The kinds of source, and the sources that a project names."""

from collections.abc import Container
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from thesaurus.config import Project, convert_named
from thesaurus.store.sources import CORPORA
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading, Source

if TYPE_CHECKING:
    from thesaurus.runtime.workers import Workers

Contents = tuple[dict[str, int], str | None]  # a source's volumes, and any fingerprint of its own
KINDS = {
    "corpus": "thesaurus_etl.sources.corpus.source:Corpus",
    "sql": "thesaurus_etl.sources.corpus.query:Query",
    "counts": "thesaurus_etl.sources.counts:CountTable",
    "wordnet": "thesaurus_etl.sources.wordnet:WordNet",
    "wiktionary": "thesaurus_etl.sources.wiktionary:Wiktionary",
    "dbpedia": "thesaurus_etl.sources.dbpedia.source:DBpedia",
    "terms": "thesaurus_etl.sources.terms:TermList",
    "skos": "thesaurus_etl.sources.skos.vocabulary:Skos",
    "pairs": "thesaurus_etl.sources.pairs:ScoredPairs",
    "vectors": "thesaurus_etl.sources.vectors:WordVectors",
    "hits": "thesaurus_etl.sources.hits.source:HitFile",
    "opensearch": "thesaurus_etl.sources.hits.engines:OpenSearch",
    "elasticsearch": "thesaurus_etl.sources.hits.engines:OpenSearch",
    "mediawiki": "thesaurus_etl.sources.hits.engines:MediaWiki",
    "json-hits": "thesaurus_etl.sources.hits.engines:JsonEndpoint",
    "language-model": "thesaurus_etl.sources.language_model.source:LanguageModel",
}


class Job(NamedTuple):
    name: str
    kind: str
    source: Source


class Load(NamedTuple):
    """One run of a job."""

    connection: Connection
    source_id: int
    job: Job
    reading: Reading
    paths: list[Path]
    workers: "Workers"


def jobs(project: Project, kinds: Container[str] | None = None) -> list[Job]:
    """List the sources in order of name: all, or those of some kinds."""
    named = dict(project.config.sources)
    if terms := project.config.vocabulary.terms:
        named["vocabulary.terms"] = {"kind": "terms", "path": terms}
    if not named:
        raise UserError(
            f'{project.file} names no source. Add a [sources.NAME] table with kind = "corpus"'
            " and a path."
        )
    return [
        Job(name, table.get("kind", ""), source)
        for name, table in sorted(named.items())
        if kinds is None or table.get("kind") in kinds
        for source in [convert_named(table, "kind", KINDS, f"{project.file}, [sources.{name}]")]
    ]


def own_files(project: Project, jobs: list[Job]) -> frozenset[Path]:
    """What the project keeps for itself, which may lie in a folder of documents."""
    config = project.config
    named = [path for job in jobs if job.kind not in CORPORA for path in job.source.patterns]
    named += [path for each in config.exports for path in (each.path, each.stop_words) if path]
    files = {project.folder / Path(path).expanduser() for path in (*named, *config.check.gold)}
    files = {file for file in files if not file.is_dir()}
    return frozenset({project.file, project.home / "postgres", *files})
