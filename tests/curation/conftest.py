import pytest
import rdflib

from tests.keeping import SOURCE, publish_kept
from thesaurus import Thesaurus


@pytest.fixture(autouse=True)
def _literals_as_written(monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)


@pytest.fixture
def thesaurus(config):
    with Thesaurus(config) as opened:
        yield opened


@pytest.fixture
def blank(tmp_path, database):
    """A project whose one source is kept.ttl."""
    (file := tmp_path / "thesaurus.toml").write_text(SOURCE)
    with Thesaurus(file) as thesaurus:
        yield thesaurus


@pytest.fixture
def kept(blank):
    publish_kept(blank)
    return blank
