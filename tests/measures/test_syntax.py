import pytest

from thesaurus.measures.corpus.syntax import Syntax
from thesaurus_etl.models.parsing import labels

CONFIG = 'vocabulary.terms = "terms.txt"\n[sources.text]\nkind = "corpus"\npath = "text.*"\n'
TERMS = "cat\nguinea pig\ngamma ray\nchase\nhungry\n"
# form/lemma/tag/head/dependency
CHASE = (
    "The/the/DET/4/det very/very/ADV/3/advmod hungry/hungry/ADJ/4/amod cats/cat/NOUN/5/nsubj"
    " chased/chase/VERB/0/root fat/fat/ADJ/8/amod guinea/guinea/NOUN/8/compound"
    " pigs/pig/NOUN/5/obj quickly/quickly/ADV/5/advmod ././PUNCT/5/punct"
)
RAYS = [
    "Cats/cat/NOUN/2/nsubj saw/see/VERB/0/root gamma-rays/gamma-ray/NOUN/2/obj",
    "Owls/owl/NOUN/2/nsubj saw/see/VERB/0/ROOT gamma/gamma/NOUN/5/compound -/-/PUNCT/5/punct"
    " rays/ray/NOUN/2/dobj",
    "Cats/cat/NOUN/3/nsubj are/be/AUX/3/cop extremely/extremely/ADV/0/root",
    "Utterly/utterly/ADV/2/advmod hungry/hungry/ADJ/0/root",
    "See/see/VERB/0/root",
]


def conllu(*sentences):
    return "".join(
        "".join(
            "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n".format(place, *word.split("/"))
            for place, word in enumerate(sentence.split(), 1)
        )
        + "\n"
        for sentence in sentences
    )


def test_dependencies_by_hand(project, counted, lacks):
    thesaurus = project(CONFIG, text_conllu=conllu(CHASE, *RAYS), terms_txt=TERMS)
    assert lacks(thesaurus, "SDA-6-100000") == []
    thesaurus.build()

    six = counted(thesaurus, Syntax(dependencies=6))
    assert six == {
        "cat": {"hungry#has-NMOD": 1, "chase#SBJ": 1, "see#SBJ": 1, "extremely#SBJ": 1},
        "guinea pig": {"fat#has-NMOD": 1, "chase#OBJ": 1},
        "gamma ray": {"see#OBJ": 2},
        "chase": {"cat#has-SBJ": 1, "pig#has-OBJ": 1},
        "hungry": {"cat#NMOD": 1, "utterly#has-AMOD": 1},
    }
    nine = counted(thesaurus, Syntax(dependencies=9))
    assert nine == six | {"chase": six["chase"] | {"quickly#has-ADV": 1}}
    assert counted(thesaurus, Syntax(stop_words=True))["cat"] == six["cat"] | {"the#has-NMOD": 1}
    commonest = counted(thesaurus, Syntax(features=1))
    assert {term: row for term, row in commonest.items() if row} == {"gamma ray": {"see#OBJ": 2}}
    assert thesaurus.score([("cats", "cat"), ("cat", "dodo")], "SDA-21-100000") == [
        pytest.approx(1),
        None,
    ]


def test_maltparser_labels_in_a_vertical_file(project, counted):
    rows = ["Cats cat NNS 1 2 SBJ", "chase chase VVP 2 0 ROOT", "hungry hungry JJ 3 2 PRD"]
    text = "<s>\n" + "\n".join(rows).replace(" ", "\t") + "\n</s>\n"
    thesaurus = project(CONFIG, text_vert=text, terms_txt=TERMS)
    thesaurus.build()
    assert counted(thesaurus, Syntax(dependencies=9))["chase"] == {"cat#has-SBJ": 1}
    assert counted(thesaurus, Syntax())["chase"] == {"cat#has-SBJ": 1, "hungry#has-PRD": 1}


def test_annotations_follow_their_source(project, counted, lacks, tmp_path):
    twice = CONFIG + '[sources.again]\nkind = "corpus"\npath = "text.*"\n'
    thesaurus = project(twice, text_conllu=conllu(RAYS[0]), terms_txt=TERMS)
    thesaurus.build()
    assert counted(thesaurus, Syntax())["cat"] == {"saw#SBJ": 1}  # "see" itself never occurs

    project(twice, text_conllu=conllu(RAYS[0].replace("nsubj", "iobj")))  # the same text
    assert thesaurus.build().changed
    assert counted(thesaurus, Syntax())["cat"] == {"saw#IOBJ": 1}

    (tmp_path / "text.conllu").unlink()
    thesaurus = project(CONFIG, text_txt="Cats chase hungry guinea pigs.")
    thesaurus.build()
    assert thesaurus.sql("SELECT * FROM thesaurus_store.annotation") == []
    assert lacks(thesaurus, "SDA-9-100000") == [
        "a parsed corpus (CoNLL-U or vertical), or a [parsing] table"
    ]


def test_the_sets_of_types_are_those_of_the_paper():
    assert set(labels.TYPES[:6]) == {"NMOD", "SBJ", "OBJ", "COORD", "AMOD", "IOBJ"}
    assert set(labels.TYPES[6:9]) == {"ADV", "VMOD", "PRN"}
    assert len(labels.TYPES) == 21
    given = ["amod", "AMOD", "nsubj:pass", "compound:prt", "oa", "unheard-of"]
    found = [labels.TYPES[labels.dependency_type(label)] for label in given]
    assert found == ["NMOD", "AMOD", "SBJ", "PRT", "OBJ", "DEP"]


def test_tags_of_several_tag_sets():
    for expected, tags in {
        labels.NOUN: "NOUN PROPN NNS NP NE NOM",
        labels.VERB: "VERB VBD VVFIN VER:pres",
        labels.ADJECTIVE: "ADJ JJR ADJA",
        labels.OTHER: "NUM ADV RB AUX CD .",
    }.items():
        assert {labels.word_class(tag) for tag in tags.split()} == {expected}
