"""Finds the terms that a heading would put in the plural: "Black holes", but "Magnetism"."""

from functools import partial

import numpy as np

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.model.lexicon import Lexicon
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import Kind
from thesaurus_etl.text.tokens import token

BLOCKS = 2
# A count noun has more plurals than these multiples of its uses and of those like "in law".
LEAST_SHARE, BARE_WEIGHT = 0.1, 3


def find_plurals(corpus: Corpus, lexicon: Lexicon) -> Result:
    """List the plural of each label of the vocabulary that is often used so, by label.

    French and German headings are singular by custom, and their adjectives would have to agree.
    """
    if not corpus or corpus.index.language.head_first is not False or corpus.index.language.genders:
        return Result({})
    index, language = corpus.index, corpus.index.language
    pairs = language.plural_endings + language.irregular_plurals + language.classical_endings
    endings = tuple(ending for ending, _ in pairs)
    looks_plural = np.array([each.endswith(endings) and each.isalpha() for each in index.spellings])
    is_plural = looks_plural[index.spelling_of_form] & index.is_inflected
    words = language.function_words
    prepositions = np.array(index.ids.of(f"{words.prepositions} {words.linking_prepositions}"))
    inputs = corpus.matcher(lexicon), lexicon.size, is_plural, index.kinds, prepositions
    count = partial(_uses, *inputs)
    blocks = np.stack([*corpus.map(count, "plurals", BLOCKS)], axis=1)
    (uses, plurals, bare), examples = blocks[:3].sum(axis=1), blocks[3].min(axis=0)
    is_counted = plurals > LEAST_SHARE * uses + BARE_WEIGHT * bare
    found, lexical = {}, language.lexical_plurals.split()
    for row in np.flatnonzero(is_counted).tolist():
        label, plural = lexicon.labels[row], token(index.forms[examples[row]])
        start = max(map(label.rfind, " -")) + 1
        # "Securities" are not what "security" is about.
        if label[start:][:2].lower() == plural[:2].lower() and plural.lower() not in lexical:
            found[label] = label[: start + 1] + plural[1:]
    return Result(found)


def _uses(
    matcher: Matcher, size: int, is_plural: Flags, kinds: Ints, prepositions: Ints, block: Block
) -> Ints:
    """Count each term's uses, plurals and bare singulars, and find its commonest plural's form."""
    mentions = matcher.find(block.words)
    before, after = (kinds[block.words[at]] for at in (mentions.starts - 1, mentions.ends))
    # As a modifier, or in code, even a count noun is singular.
    counts_as_use = (mentions.terms < size) & (before >= Kind.STOP) & (after != Kind.CONTENT)
    terms, starts, ends = (each[counts_as_use] for each in mentions)
    forms, examples = block.forms[ends - 1], np.full(size, len(is_plural))
    plural = is_plural[forms]
    bare = ~plural & np.isin(block.words[starts - 1], prepositions)
    np.minimum.at(examples, terms[plural], forms[plural])
    counts = (np.bincount(each, minlength=size) for each in (terms, terms[plural], terms[bare]))
    return np.stack([*counts, examples])
