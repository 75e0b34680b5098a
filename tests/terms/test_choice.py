import pytest

from tests.corpora import TextCorpus, ranker, write_texts
from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.config import Vocabulary
from thesaurus.terms.choice import choose_terms
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.token_classes import PartOfSpeech

THINGS = (
    "X-ray binary, type Ia supernova, A star, active galactic nucleus, C++ compiler, C# library,"
    " XR-500, DNA, telescope, Milky Way, speed of light, type 2 diabetes, 5-fluorouracil, E. coli,"
    " CD4+ T cell, TCP/IP, trisomy 21"
)
TEXTS = [
    f"{text} See INC-{4000 + number // 3} or INC-{4000 + number // 3}.\n\nKind regards,"
    " desk@example.org\n\nThis confidential message is for the named recipient."
    for number, text in enumerate(
        write_texts(
            [
                "We {verb} the {thing} of the {thing}.",
                "The {thing} is {adjective}, and we {verb} it quickly.",
                "In recent years we {verb} the {thing} by using the {thing}.",
                r"Our results show that the {thing} has $M_{\rm eff} = 5$ at 12 kpc on 3 May 2020.",
                "They {verb} the {adjective} {thing} with the {thing}.",
            ],
            thing=THINGS,
            verb="observe, examine, describe, compare",
            adjective="faint, bright, stable",
        )
    )
]


def vocabulary(texts, language="en", listed=(), seed=0, **settings):
    corpus = TextCorpus(texts, language, listed, seed)
    return choose_terms(corpus, Vocabulary(**settings), None if listed else ranker())[0]


@pytest.fixture(scope="module")
def terms():
    return {term.label: term for term in vocabulary(TEXTS)}


def test_terms_are_kept_whole_as_the_corpus_spells_them(terms):
    assert set(THINGS.split(", ")) <= set(terms)


def test_what_an_editor_would_strike_out_is_left_out(terms):
    unwanted = (
        "recent years, results show, ray binary, galactic nucleus, Milky, using, quickly, eff, kpc,"
        " M_, INC-4001, desk@example.org, Kind regards, confidential message, recipient,"
        " faint telescope"
    )
    assert set(unwanted.split(", ")) & set(terms) == set()


def test_parts_of_speech(terms):
    labels = "telescope", "X-ray binary", "Milky Way", "faint", "observe"
    parts = [PartOfSpeech(terms[label].part_of_speech).name for label in labels]
    assert parts == ["NOUN", "NOUN", "NAME", "ADJECTIVE", "VERB"]


def test_rows_are_in_order_of_frequency_then_label(terms):
    assert list(terms) == sorted(terms, key=lambda label: (-terms[label].frequency, label))
    assert terms["A star"].frequency == " ".join(TEXTS).count("A star")


def test_neither_form_ids_nor_the_order_of_documents_matter():
    assert vocabulary(TEXTS, size=9) == vocabulary(TEXTS[::-1], seed=1, size=9)


def test_rarer_words_follow_the_vocabulary():
    chosen, others, _ = choose_terms(TextCorpus(TEXTS), Vocabulary(size=5), ranker())
    assert len(chosen) == 5
    assert "quickly" in {term.label for term in others}
    assert not {term.key for term in chosen} & {term.key for term in others}


def test_german():
    texts = write_texts(
        ["Wir {verb} die {thing} mit der {noun}.", "Die {thing} ist in der {noun} zu {verb}."],
        thing="kosmische Strahlung, dunkle Materie, Galaxie, Arbeit",
        noun="Kamera, Sonde, Antenne",
        verb="messen, finden, beobachten",
    )
    nouns = {term.label for term in vocabulary(texts, "de") if term.part_of_speech == 0}
    assert nouns == {"kosmische Strahlung", "dunkle Materie", "Galaxie", "Arbeit"} | {
        "Kamera",
        "Sonde",
        "Antenne",
    }


def test_french():
    texts = write_texts(
        [
            "Nous {verb} la {thing} avec le {noun}.",
            "La {thing} est dans le {noun}, et nous le {verb}.",
        ],
        thing="matière noire, naine blanche, galaxie, courbe de rotation",
        noun="télescope, trou noir, satellite",
        verb="mesurons, observons, cherchons",
    )
    phrases = {term.label for term in vocabulary(texts, "fr") if " " in term.label}
    assert phrases == {"matière noire", "naine blanche", "courbe de rotation", "trou noir"}


def test_a_list_is_used_as_typed():
    listed = ["A stars", "Earth (planet)", "Painting", "Paintings", "Unicorns"]
    texts = ["We saw a star, an A star and the Earth. A star is no painting."]
    found = {term.label: term.frequency for term in vocabulary(texts, listed=listed)}
    assert found == dict(zip(listed, [1, 1, 1, 1, 0], strict=True))


def test_a_list_needs_no_corpus():
    assert [term.label for term in vocabulary([], listed=["dog", "cat"])] == ["cat", "dog"]


@pytest.mark.parametrize("texts", [[], TEXTS[:5]])
def test_a_small_corpus_gets_a_message(texts):
    with pytest.raises(UserError, match="too few to support a thesaurus"):
        vocabulary(texts)


def test_parts_of_speech_are_stored(tmp_path, database):
    with Thesaurus(write_project(tmp_path, 'profile = "corpus-only"')) as thesaurus:
        thesaurus.build()
        rows = thesaurus.sql("SELECT label, part_of_speech FROM thesaurus_store.lexicon_term")
    parts = {row["label"]: row["part_of_speech"] for row in rows}
    assert [parts[label] for label in ("horse", "rusty", "sow")] == ["noun", "adjective", "verb"]
