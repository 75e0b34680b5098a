import pytest

from tests.corpora import TextCorpus
from thesaurus_etl.text.acronyms import definitions
from thesaurus_etl.text.variants import head, is_respacing, rearranged, respelt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We weigh the dark matter (DM) here.", "dark matter"),
        ("Most active galactic nuclei (AGNs) vary.", "active galactic nuclei"),
        ("Two supernovae (SNe) exploded.", "supernovae"),
        ("The EoS (equation of state) is soft.", "equation of state"),
        ("A high signal-to-noise ratio (SNR; see below).", "signal-to-noise ratio"),
        ("It is a supermassive black hole (SMBH).", "supermassive black hole"),
        ("By synchrotron self-Compton (SSC) light.", "synchrotron self-Compton"),
        ("We flew to the observatory (USA).", None),
        ("It was dark. Matter (DM) is not.", None),
        ("The DM (see the dark matter section).", None),
        ("Unclosed DM (", None),
    ],
)
def test_definitions(text, expected):
    corpus = TextCorpus([text])
    (found,) = corpus.map(lambda block: definitions(corpus.index, *block), "")
    spelt = ["".join(corpus.index.forms[form] for form in each.expansion) for each in found]
    assert [text.strip() for text in spelt] == ([expected] if expected else [])


@pytest.mark.parametrize(
    "pair",
    [
        "colour/color",
        "ionisation/ionization",
        "analyse/analyze",
        "centre/center",
        "haemoglobin/hemoglobin",
        "disc/disk",
        "modelling/modeling",
        "catalogue/catalog",
        "behavioural/behavioral",
    ],
)
def test_regular_alternations(pair):
    british, american = pair.split("/")
    assert respelt(british, "en") == respelt(american, "en")


@pytest.mark.parametrize(
    "pair",
    [
        "four/for",
        "timbre/timber",
        "tour/tor",
        "prise/prize",
        "filling/filing",
        "poet/pet",
        "aerie/erie",
    ],
)
def test_words_that_only_look_like_alternations(pair):
    one, other = pair.split("/")
    assert respelt(one, "en") != respelt(other, "en")


def test_german_alternations():
    assert respelt("straße", "de") == respelt("strasse", "de")
    assert respelt("maße", "de") != respelt("masse", "de")


@pytest.mark.parametrize(
    ("words", "others", "expected"),
    [
        ("e mail", "email", True),
        ("red shift survey", "redshift survey", True),
        ("xr 500", "xr500", True),
        ("a part", "apart", False),
        ("b ring", "bring", False),
        ("re sign", "resign", False),
        ("car pets", "carp ets", False),
        ("type 1 2", "type 12", False),
    ],
)
def test_respacing(words, others, expected):
    assert is_respacing(words.split(), others.split(), False, "en") == expected


def test_rearrangements():
    assert rearranged("formation of star", "en") == "star formation"
    assert rearranged("glass of wine", "en") is None


@pytest.mark.parametrize(
    ("key", "language", "expected"),
    [
        ("x ray binary", "en", "binary"),
        ("speed of light", "en", "speed"),
        ("supernova ia", "en", "supernova"),
        ("A star", "en", "star"),
        ("schwarz loch", "de", "loch"),
        ("trou noir", "fr", "trou"),
    ],
)
def test_head(key, language, expected):
    assert head(key, language) == expected
