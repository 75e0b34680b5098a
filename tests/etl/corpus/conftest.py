import pytest

from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading


@pytest.fixture
def reading(tmp_path):
    return Reading(tmp_path)


@pytest.fixture
def read(reading):
    def read_files(files, **options):
        for name, content in files.items():
            path = reading.folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(Corpus(path=".", **options).records(reading))

    return read_files


@pytest.fixture
def text_of(read):
    """The text of a file that holds one document."""

    def read_one(name, content, **options):
        (document,) = read({name: content}, **options)
        return document.text

    return read_one
