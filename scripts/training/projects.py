"""Opens the training fields' projects, and reads their labels."""

import csv
from collections import defaultdict
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from thesaurus.config import Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.ingest.embedder import Embedder
from thesaurus.ingest.loading import load_sources
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Workers
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade
from thesaurus.store.sources import CORPORA, Sources
from thesaurus.store.stages import Stages
from thesaurus_etl.text.token_index import DOCUMENT_END


@contextmanager
def loaded(folder):
    """Yield a project and its loaded sources."""
    project = Project.read(folder / "thesaurus.toml")
    with connect(project) as engine:
        upgrade(engine)
        yield project, Sources(engine, load_sources(engine, project, {}))


def read_labels(name):
    """Read a table of field, item (one column or more) and grade from 0 to 2, as probabilities."""
    labels = defaultdict(dict)
    with (Path(__file__).with_name("labels") / name).open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    for field, *item, grade in rows:
        labels[field][tuple(item)] = int(grade) / 2
    return labels


class Excerpt(Corpus):
    """A corpus's first tokens, since the models must serve small corpora too."""

    tokens: int

    @cached_property
    def _stored_blocks(self):
        forms = Corpus._stored_blocks.func(self)[0].read()[: self.tokens].copy()
        forms[-1] = DOCUMENT_END
        return [Spool().store(forms)]


def corpus_of(project, sources, tokens=None):
    kind, language = Excerpt if tokens else Corpus, project.config.language
    corpus = kind(sources.of(*CORPORA), sources.of(), language, Workers())
    corpus.tokens = tokens
    return corpus


def embedder_of(project, sources):
    return Embedder(project, Stages(sources.engine), Workers()).if_default()
