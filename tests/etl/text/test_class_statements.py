import random

import numpy as np
import pytest

from thesaurus_etl.text.class_statements import STATEMENTS, USES, ClassStatements
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import tokenise

NOUNS = ["magnetar", "neutron star", "star", "neutron", "blazar", "galaxy", "mass", "parameter"]
NOUNS += ["Mrk 421", "AGN", "active galactic nucleus", "pulsar", "pulsar wind", "source"]
OTHERS = dict.fromkeys(["young", "bright", "rare", "compact"], PartOfSpeech.ADJECTIVE)
OTHERS |= dict.fromkeys(["slowly", "highly", "twice"], PartOfSpeech.ADVERB)
OTHERS |= dict.fromkeys(["rotating", "magnetized", "found", "powered", "saw"], PartOfSpeech.VERB)


def read(text, nouns=NOUNS, others=OTHERS, language="en"):
    """List the statements as (type, member, class), and each type of use with its terms."""
    forms, [document] = tokenise([text])
    block = np.append(np.frombuffer(document, np.int32) + 1, 0).astype(np.int32)
    index, terms = TokenIndex(["", *forms], lambda: [block], language), [*nouns, *others]
    words, parts = index.words(block), [PartOfSpeech.NOUN] * len(nouns) + [*others.values()]
    mentions = Matcher([*map(index.normaliser.key, terms)], index.ids).find(words)
    wanted = np.r_[np.arange(len(nouns)), np.full(len(others), -1)]
    found = ClassStatements(index, np.array(parts), wanted).find(block, words, mentions)
    statements = zip(STATEMENTS, found.statements, strict=True)
    return (
        {(name, terms[a], terms[b]) for name, pairs in statements for a, b in pairs.T},
        {name: [terms[row] for row in rows] for name, rows in zip(USES, found.uses, strict=True)},
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Magnetars are slowly rotating, highly magnetized young neutron stars.",
            [("plural", "magnetar", "neutron star")],
        ),
        ("Blazars are AGNs with jets.", [("plural", "blazar", "AGN")]),
        (
            "Active galactic nuclei (AGNs) are bright sources powered by gas.",
            [("plural", "active galactic nucleus", "source")],
        ),
        ("A pulsar is a rare type of compact star.", [("singular", "pulsar", "star")]),
        ("Mrk 421 is one of the most bright blazars.", [("singular", "Mrk 421", "blazar")]),
        ("We saw Mrk 421, a bright blazar, twice.", [("apposition", "Mrk 421", "blazar")]),
        ("We saw the bright blazar Mrk 421 twice.", [("name", "Mrk 421", "blazar")]),
        ("We saw young stars called magnetars.", [("called", "magnetar", "star")]),
        (
            "We saw sources such as young pulsars, the bright blazars and galaxies.",
            [("list", each, "source") for each in ("pulsar", "blazar", "galaxy")],
        ),
        ("The mass of a star is a parameter.", []),
        ("Magnetars are found in galaxies.", []),
        ("Pulsars are neutron-rich.", []),
        ("They saw magnetars. Are galaxies rare?", []),
        ("We saw pulsar-like blazars.", []),
        ("We saw the pulsar wind.", []),
    ],
)
def test_statements(text, expected):
    # A plural that no dictionary has is known by its singular.
    assert read(f"{text} We saw one blazar, two blazars, one AGN.")[0] == set(expected)


def test_a_french_class_comes_first_in_its_phrase():
    text, nouns = "Le blé est une céréale annuelle.", ["blé", "céréale"]
    found = read(text, nouns, {"annuel": PartOfSpeech.ADJECTIVE}, "fr")[0]
    assert found == {("singular", "blé", "céréale")}


def test_uses_tell_a_class_from_a_name():
    uses = read("We saw a blazar, then bright blazars near Mrk 421, and the galaxy mass.")[1]
    assert uses["indefinite"] == uses["plural"] == ["blazar"]
    assert uses["capital"] == ["Mrk 421"]
    assert uses["modified"] == ["blazar", "mass"]
    assert "galaxy" in uses["all"]
    assert "galaxy" not in uses["head"]


@pytest.mark.parametrize("seed", range(20))
def test_no_statement_crosses_a_sentence_whatever_the_words(seed):
    chance = random.Random(seed)
    glue = ["is", "are", "a", "the", ",", "(", ")", "such as", "called", "and", "kind of", "young"]
    halves = NOUNS[:4], NOUNS[4:8]
    sentences = (" ".join(chance.choices([*halves[at % 2], *glue], k=9)) for at in range(40))
    found = read(". We ".join(sentences))[0]
    assert all((member in halves[0]) == (other in halves[0]) for _, member, other in found)
