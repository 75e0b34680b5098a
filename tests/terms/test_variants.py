from contextlib import closing

import pytest

from tests.projects import write_documents
from thesaurus.config import Project
from thesaurus.evidence import Evidence
from thesaurus.ingest.loading import load_sources
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade
from thesaurus.terms.variants import acronyms, spelling_variants

TERMS = (
    "AGN, active galactic nuclei, DM, dark matter, CO, compact object, SED, spectral energy"
    " distribution, e-mail, email, accretion disc, accretion disk, star formation, formation of"
    " stars, four, for, XR-500, XR-550, a part, apart, Painting, Paintings"
)
TEXTS = {
    "Many active galactic nuclei (AGNs) vary, as an active galactic nucleus (AGN) does.": 3,
    "We weigh dark matter (DM).": 6,
    "It has a dispersion measure (DM).": 2,
    "We found a compact object (CO).": 2,
    "The cloud is rich in CO.": 30,
    "We fit the SED (spectral energy distribution).": 5,
    "We fit the spectral-energy density distribution (SED).": 2,
}


@pytest.fixture
def evidence(tmp_path, database):
    texts = [f"{text} Part {part}." for text, count in TEXTS.items() for part in range(count)]
    write_documents(tmp_path / "sky.jsonl", ({"text": text} for text in texts))
    (tmp_path / "terms.txt").write_text(TERMS.replace(", ", "\n"))
    file = tmp_path / "thesaurus.toml"
    file.write_text(
        '[vocabulary]\nterms = "terms.txt"\n[sources.sky]\nkind = "corpus"\npath = "sky.jsonl"'
    )
    project = Project.read(file)
    with connect(project) as engine:
        upgrade(engine)
        with closing(Evidence(engine, project, load_sources(engine, project, {}), {})) as found:
            yield found


def test_acronyms(evidence):
    labels = evidence.lexicon.labels
    found = {
        (labels[short], labels[long]): (documents, ambiguous)
        for short, long, documents, ambiguous in zip(*acronyms(evidence), strict=True)
    }
    assert found == {
        ("AGN", "active galactic nuclei"): (3, False),
        ("SED", "spectral energy distribution"): (5, False),  # a near miss is no rival
        ("DM", "dark matter"): (6, True),  # its rival is outside the vocabulary
        ("CO", "compact object"): (2, True),  # it is mostly used otherwise
    }


def test_spelling_variants(evidence):
    labels = evidence.lexicon.labels
    pairs = zip(*spelling_variants(evidence), strict=True)
    assert {(labels[one], labels[other]) for one, other in pairs} == {
        ("e-mail", "email"),
        ("accretion disc", "accretion disk"),
        ("formation of stars", "star formation"),
    }
