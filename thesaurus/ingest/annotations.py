"""Whether a project's corpus is tagged or parsed, which some measures need. It needs no build."""

from contextlib import suppress

from sqlalchemy import Engine, func, select

from thesaurus.config import Project
from thesaurus.ingest.sources import jobs
from thesaurus.store import tables
from thesaurus.store.sources import CORPORA
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading

TAGGED, PARSED = "tagged words", "parsed words"  # volumes of a source


def annotations(engine: Engine, project: Project) -> set[str]:
    """Tell which of "tagged words" and "parsed words" the corpus has, or a build would bring."""
    source, loaded, found = tables.source, {}, set[str]()
    with engine.connect() as connection:
        if connection.scalar(select(func.to_regclass(source.fullname))):
            loaded = dict(connection.execute(select(source.c.name, source.c.volumes)).all())
    for name, table in project.config.sources.items():
        if table.get("kind") not in CORPORA:
            continue
        if project.config.parsing or (name not in loaded and _is_annotated(project, name)):
            return {TAGGED, PARSED}
        found |= {each for each in (TAGGED, PARSED) if loaded.get(name, {}).get(each)}
    return found


def _is_annotated(project: Project, name: str) -> bool:
    from thesaurus_etl.sources.corpus.source import Corpus  # its readers are slow to import

    [source] = (job.source for job in jobs(project, CORPORA) if job.name == name)
    with suppress(UserError):  # a wrong path is for the load to report
        reading = Reading(project.folder, project.config.language)
        return isinstance(source, Corpus) and source.is_annotated(reading)
    return False
