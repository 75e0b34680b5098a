import numpy as np
import pytest

from tests.corpora import TextCorpus
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.variants import head

COPIES = 10


def uses(text, *labels, language="en", listed=True):
    corpus = TextCorpus([text] * COPIES, language, labels if listed else ())
    index, (block,) = corpus.index, corpus.map(lambda block: block, "")
    matcher = Matcher([index.normaliser.key(label) for label in labels], index.ids)
    return (np.bincount(matcher.find(block.words).terms, minlength=len(labels)) / COPIES).tolist()


@pytest.mark.parametrize(
    ("label", "own", "others"),
    [
        ("Wells", "The well is deep. The well gives water. We dig wells.", "It is well known."),
        ("Wells", "We dig wells.", "It did very well. They slept well. It runs as well as ever."),
        ("Goods", "We ship goods.", "It is good. A good ship is for the good of all."),
        ("Leaves", "The leaf is green. Dry leaves fall.", "We leave it. He leaves the town."),
        ("Lives", "The life of a cell ends. We saved lives.", "They live here. She lives there."),
        ("Plants", "The plant grows. Green plants grow.", "We planted rice."),
        ("Annuals", "We sow annuals.", "The annual report came."),
        ("Arms", "They sold arms.", "He broke an arm."),
        ("Customs", "It passed customs.", "That is the custom."),
        ("Securities", "They trade securities.", "We need security."),
        ("Futures", "They trade futures.", "We fear the future."),
        ("Means", "They lack the means.", "It means the end, by means of a mean trick."),
        ("Axes", "The axis turns. Both axes turn.", ""),
        ("Bases", "The base is strong. Weak bases react.", "It holds on the basis of tests."),
        ("Data", "The data are here.", "We know the date."),
        ("Species", "A species died.", "They paid in specie."),
        ("Physics", "We study physics.", "He took a physic."),
        ("Bacteria", "A bacterium grows. Soil bacteria grow.", ""),
        ("Vortices", "A vortex forms.", ""),
        ("Gastrulas", "The gastrula folds.", ""),
        ("As (symbol)", "We found As in rice.", "As we said, it acts as a poison."),
        ("P (symbol)", "Soil P is low.", "See p 3."),
        ("will", "He left a will.", "They will be there."),
        ("OCT", "Each OCT is an island.", "It was October."),
        ("Mercury (planet)", "We saw Mercury.", ""),
        ("Carcinoma, Squamous Cell", "It is a squamous cell carcinoma.", "It is a carcinoma."),
        ("Anemia, Iron-Deficiency", "She has iron deficiency anemia.", ""),
        ("Leukemia, Myeloid, Acute", "He has acute myeloid leukemia.", ""),
        ("Ear, nose and throat", "We treat ear, nose, and throat.", "Nose and throat ear."),
        ("1,2-dibromoethane", "We add 1,2-dibromoethane.", ""),
        ("Drops & bubbles", "We see drops and bubbles. We see a drop & bubble.", ""),
        ("Alzheimer Disease", "She has Alzheimer's disease. He has Alzheimer disease.", ""),
        ("Graves' disease", "She has Graves disease.", ""),
        ("Right To A Trial", "He has the right to a trial.", ""),
        ("Vitamin a", "We need vitamin A.", ""),
        ("BANK OF ENGLAND", "We asked the Bank of England.", "It is one OF them."),
        ("Nonlinear optics", "We study non-linear optics. We like nonlinear optics.", ""),
        ("By-products", "It is a byproduct.", ""),
        ("Recreation", "We need recreation.", "It is a re-creation."),
        ("uranium 235", "We split uranium-235.", "We keep uranium-238."),
    ],
)
def test_a_label_matches_its_own_uses_and_no_others(label, own, others):
    assert uses(f"{own} {others}", label) == [own.count(".")]


def test_a_phrase_still_has_the_words_of_a_shorter_label():
    text = "They sold arms. A spiral arm is well known. Both spiral arms have vitamin P."
    labels = "Arms", "Spiral arms", "Wells", "Well known", "P", "Vitamin P"
    assert uses(text, *labels) == [2, 2, 0, 1, 1, 1]


def test_what_is_listed_separately_stays_separate():
    text = "We need security. Both trade securities. It is online. It is on-line, on-line."
    assert uses(text, "Security", "Securities", "Online", "On-line") == [1, 1, 1, 2]


def test_a_listed_verb_keeps_its_forms():
    assert uses("We observe the sky. They observed the sea.", "observe", "sky") == [2, 1]


def test_a_german_noun_is_not_its_verb():
    text = "Wir gründen ein Unternehmen. Wir unternehmen etwas."
    assert uses(text, "Unternehmen", language="de") == [1]


@pytest.mark.parametrize("listed", [True, False])
def test_a_function_phrase_counts_for_no_term(listed):
    text = """In order to win, for example, we gain in terms of trade. On the other hand, in fact,
        the order holds in general relativity, and in addition an attorney in fact is a hand."""
    labels = "order", "example", "terms of trade", "hand", "fact", "addition"
    longer = "trade", "general relativity", "attorney in fact"
    assert uses(text, *labels, *longer, listed=listed) == [1, 0, 0, 1, 0, 0, 1, 1, 1]


def test_a_function_phrase_may_be_listed():
    assert uses("That is my point of view.", "point of view", "point") == [1, 1]


def test_other_languages_have_their_own_function_phrases():
    assert uses("Hay un embargo. Sin embargo, llueve.", "embargo", language="es") == [1]
    assert uses("Par exemple, voici un exemple.", "exemple", language="fr") == [1]


def test_an_inverted_label_has_the_head_and_headword_of_its_plain_order():
    normaliser, label = Normaliser("en"), "Carcinoma, Squamous Cell"
    assert head(normaliser.key(label), "en") == "carcinoma"
    assert "squamous cell carcinoma" in normaliser.headwords(label)
