import pytest

from tests.projects import resources, write_documents
from thesaurus import Thesaurus
from thesaurus.terms.variants import spelling_variants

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
def sky(tmp_path, database):
    texts = [f"{text} Part {part}." for text, count in TEXTS.items() for part in range(count)]
    write_documents(tmp_path / "sky.jsonl", ({"text": text} for text in texts))
    (tmp_path / "terms.txt").write_text(TERMS.replace(", ", "\n"))
    file = tmp_path / "thesaurus.toml"
    file.write_text(
        '[vocabulary]\nterms = "terms.txt"\n[sources.sky]\nkind = "corpus"\npath = "sky.jsonl"'
    )
    with Thesaurus(file) as thesaurus:
        thesaurus.build()
        yield resources(thesaurus)


def test_acronyms(sky):
    labels = sky.lexicon.labels
    found = {
        (labels[short], labels[long]): (documents, ambiguous)
        for short, long, documents, ambiguous in sky.acronyms.run().details
    }
    assert found == {
        ("AGN", "active galactic nuclei"): (3, False),
        ("SED", "spectral energy distribution"): (5, False),  # a near miss is no rival
        ("DM", "dark matter"): (6, True),  # its rival is outside the vocabulary
        ("CO", "compact object"): (2, True),  # it is mostly used otherwise
    }


def test_spelling_variants(sky):
    labels = sky.lexicon.labels
    pairs = zip(*spelling_variants(sky.lexicon), strict=True)
    assert {(labels[one], labels[other]) for one, other in pairs} == {
        ("e-mail", "email"),
        ("accretion disc", "accretion disk"),
        ("formation of stars", "star formation"),
    }
