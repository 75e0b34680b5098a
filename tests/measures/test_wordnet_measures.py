import random
from dataclasses import replace
from math import log

import numpy as np
import pytest

from tests.projects import MEANINGS, resources, wordnet_xml
from thesaurus.measures.dictionary.wordnet import PRESETS

CONFIG = 'vocabulary.terms = "terms.txt"\n[sources.wordnet]\nkind = "wordnet"\npath = "wn.xml"\n'


def wordnet(synsets):
    """From name: (part of speech, words, hypernyms)."""
    body = "".join(
        f'<LexicalEntry id="e{name}{word}"><Lemma writtenForm="{word}" partOfSpeech="{part}"/>'
        f'<Sense id="s{name}{word}" synset="{name}"/></LexicalEntry>'
        for name, (part, words, _) in synsets.items()
        for word in words
    ) + "".join(
        f'<Synset id="{name}" partOfSpeech="{part}">'
        + "".join(f'<SynsetRelation relType="hypernym" target="{each}"/>' for each in above)
        + "</Synset>"
        for name, (part, _, above) in synsets.items()
    )
    return f'<LexicalResource><Lexicon id="x" language="en">{body}</Lexicon></LexicalResource>'


def test_the_six_formulas_by_hand(project):
    thesaurus = project(CONFIG, wn_xml=wordnet_xml(), terms_txt="dog\ncat\n")
    thesaurus.build()
    # Each meaning counts 0.1 more than it was seen, and so does the root above "entity".
    everything = sum(frequency + 0.1 for _, _, frequency, _ in MEANINGS) + 0.1
    animal, puppy, cat = (log(everything / uses) for uses in (40.1 + 6 * 10.1 + 2.1, 2.1, 10.1))
    # root, entity, organism, animal, dog, puppy: "animal" is 4 deep, and the whole is 6 high.
    expected = {
        "WN-Short.Path": 1 / 4,
        "WN-Leack.Chod.": -log(4 / (2 * 6)),
        "WN-WuPalmer": 2 * 4 / (6 + 5),
        "WN-Resnik": animal,
        "WN-JiangConrath": 1 / (1 + puppy + cat - 2 * animal),
        "WN-Lin": 2 * animal / (puppy + cat),
    }
    found = {name: thesaurus.score([("Puppies", "cat")], name)[0] for name in PRESETS}
    assert found == pytest.approx(expected, rel=1e-5)
    for name in ("WN-Short.Path", "WN-WuPalmer", "WN-JiangConrath", "WN-Lin"):
        assert thesaurus.score([("car", "automobile"), ("dog", "dog")], name) == [1, 1]
    assert thesaurus.score([("millet", "oat")], "WN-Resnik") == [None]


def test_cycles_and_parts_of_speech(project):
    synsets = {
        "cat": ("n", ["cat"], []),
        "buy": ("v", ["buy"], []),
        "restrain": ("v", ["restrain"], ["inhibit"]),
        "inhibit": ("v", ["inhibit"], ["restrain"]),
        "curb": ("v", ["curb"], ["inhibit"]),
        "big": ("a", ["big", "large"], []),
        "red": ("a", ["red"], []),
    }
    thesaurus = project(CONFIG, wn_xml=wordnet(synsets), terms_txt="cat\nbuy\n")
    thesaurus.build()
    for name in PRESETS:
        unknown = [("cat", "buy"), ("buy", "cat"), ("big", "red"), ("big", "cat")]
        assert thesaurus.score(unknown, name) == [None] * 4
        known = [("restrain", "inhibit"), ("big", "large"), ("curb", "buy")]
        assert np.isfinite(np.array(thesaurus.score(known, name), float)).all(), name
    pairs = [("restrain", "inhibit"), ("curb", "restrain"), ("big", "large")]
    assert thesaurus.score(pairs, "WN-Short.Path") == pytest.approx([1 / 2, 1 / 3, 1])


@pytest.mark.parametrize("seed", range(3))
def test_search_agrees_with_scores_in_a_tangled_hierarchy(project, check_engine, seed):
    chance, words, synsets = random.Random(seed), [f"word{n}" for n in range(70)], {}
    for number in range(90):
        part = "nnnva"[number % 5]
        earlier = [name for name in synsets if synsets[name][0] == part != "a"][-12:]
        above = chance.sample(earlier, min(len(earlier), chance.choice([0, 1, 1, 1, 2])))
        synsets[f"m{number}"] = (part, chance.sample(words, chance.randint(1, 2)), above)
    synsets["m0"][2].append("m20")  # which may close a cycle
    thesaurus = project(CONFIG, wn_xml=wordnet(synsets), terms_txt="\n".join(words))
    thesaurus.build()
    found = resources(thesaurus)
    for recipe in PRESETS.values():

        def prepare(workers, recipe=recipe):
            return recipe.plan(
                replace(
                    found,
                    parses=replace(found.parses, corpus=replace(found.corpus, workers=workers)),
                )
            )(found.lexicon.vocabulary)

        check_engine(prepare, len(words), k=1 + 3 * seed)
