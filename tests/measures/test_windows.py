import pytest

from tests.projects import MEANINGS, wordnet_xml
from thesaurus.measures.corpus.windows import PRESETS, Window

CONFIG = 'vocabulary.terms = "terms.txt"\n[sources.text]\nkind = "corpus"\npath = "text.*"\n'
WORDNET = '[sources.wordnet]\nkind = "wordnet"\npath = "wordnet.xml"\n'
TEXT = "Hungry foxes, in 1990, rarely chase the guinea pig into barns. Owls chase a fox."
TERMS = "fox\nguinea pig\npig\n"


def test_windows_by_hand(project, counted):
    thesaurus = project(CONFIG, text_txt=TEXT, terms_txt=TERMS)
    thesaurus.build()

    assert counted(thesaurus, Window(window=1)) == {
        "fox": {"hungry": 1, "rarely": 1, "chase": 1},
        "guinea pig": {"chase": 1, "barn": 1},
        "pig": {"guinea": 1, "barn": 1},
    }
    # Stop words and numbers use up places; punctuation does not.
    assert counted(thesaurus, Window(window=2, floating=False)) == {
        "fox": {"hungry": 1, "chase": 1},
        "guinea pig": {"chase": 1, "barn": 1},
        "pig": {"guinea": 1, "barn": 1},
    }
    assert counted(thesaurus, Window(window=1, stop_words=True)) == {
        "fox": {"hungry": 1, "in": 1, "a": 1},
        "guinea pig": {"the": 1, "into": 1},
        "pig": {"guinea": 1, "into": 1},
    }
    sentence = counted(thesaurus, Window(window="sentence"))
    once = dict.fromkeys(["hungry", "rarely", "barn"], 1)
    assert sentence["guinea pig"] == once | {"fox": 1, "chase": 1}
    assert sentence["fox"] == once | {"chase": 2, "guinea": 1, "pig": 1, "owl": 1}
    # "Chase" and "fox" are the commonest. The other content words still use up places.
    assert counted(thesaurus, Window(window=2, features=2)) == {
        "fox": {"chase": 2},
        "guinea pig": {"chase": 1},
        "pig": {"chase": 1},
    }


def test_a_bare_corpus_has_the_presets_but_not_the_filter(project, counted, lacks):
    strict = '[measures.strict]\nfamily = "window"\npos_filter = true\n'
    thesaurus = project(CONFIG + strict, text_txt=TEXT, terms_txt=TERMS)
    assert lacks(thesaurus, "strict") == ["a tagged corpus, a [parsing] table or a wordnet source"]
    assert lacks(thesaurus, "BDA-1-5000") == []
    thesaurus.build()
    assert counted(thesaurus, PRESETS["BDA-1-5000"]) == counted(thesaurus, Window(window=1))


def test_wordnet_filters_adverbs_and_leaves_the_default_measure_alone(project, counted):
    adverb = (
        '<LexicalEntry id="o"><Lemma writtenForm="rarely" partOfSpeech="r"/>'
        '<Sense id="o1" synset="o2"/></LexicalEntry><Synset id="o2" partOfSpeech="r"/></Lexicon>'
    )
    wordnet = wordnet_xml(MEANINGS).replace("</Lexicon>", adverb)
    bare = project(CONFIG, text_txt=TEXT, terms_txt=TERMS)
    bare.build()
    assert "rarely" in counted(bare, PRESETS["BDA-1-5000"])["fox"]
    before = counted(bare, PRESETS["PPMI-SVD"])

    thesaurus = project(CONFIG + WORDNET, wordnet_xml=wordnet)
    thesaurus.build()
    assert counted(thesaurus, PRESETS["BDA-1-5000"])["fox"] == {"hungry": 1, "chase": 2}
    assert counted(thesaurus, PRESETS["PPMI-SVD"]) == before


@pytest.mark.parametrize(("floating", "features"), [(True, {"run": 3}), (False, {})])
def test_the_commonest_tag_decides(project, counted, lacks, floating, features):
    text = "".join(
        f"<s>\nfoxes\tfox\tNNS\nfast\tfast\t{tag}\nrun\trun\tVVP\n.\t.\tSENT\n</s>\n<p>\n"
        for tag in ("RB", "JJ", "RB")
    )
    thesaurus = project(CONFIG, text_vert=text, terms_txt="fox\nrun\n")
    thesaurus.build()
    recipe = Window(window=1, pos_filter=True, floating=floating)
    assert counted(thesaurus, recipe)["fox"] == features
    assert "[parsing]" in lacks(thesaurus, "SDA-6-100000")[0]  # tags are not dependencies
