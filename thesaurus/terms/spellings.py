"""The spellings of the vocabulary's words, so that SQL can look a term up without our code."""

import re

from etl.text.folding import lemmas
from etl.text.wording import Wording
from thesaurus.terms.lexicon import Lexicon

# What thesaurus_store.lookup() splits a text on.
_SEPARATORS = re.compile(r"""[\s!"$%&'()*,./:;<=>?@\[\\\]^_`{|}~‐‑–—‘’“”-]+""")


def lookup(key: str) -> str:
    """The same for "dark matter", "Dark-Matter" and "darkmatter"."""
    return _SEPARATORS.sub("", key).lower()


def spellings(lexicon: Lexicon, wording: Wording) -> dict[str, str]:
    """Each lower-case way to write one of the vocabulary's words, other than its key."""
    folder, vocabulary = lexicon.folder, lexicon.vocabulary
    words = {word.lower() for key in vocabulary.keys for word in key.split()}
    in_labels = {word for label in vocabulary.labels for word in _SEPARATORS.split(label)}
    in_dictionary = {
        word for word, lemma in lemmas(folder.language).items() if lemma.lower() in words
    }
    in_corpus = {spelling for spelling, key in wording.key_of_spelling.items() if key in words}
    plurals = {word + "s" for word in words if folder.language in ("en", "fr")}
    found = {plural: plural[:-1] for plural in plurals}
    for spelling in sorted(in_labels | in_dictionary | in_corpus):
        key = folder.word_key(folder.spelling(spelling)).lower()
        # "Observing" leads to "observe" unless it is a term itself.
        found[spelling.lower()] = key if key in words else folder.stem(key)
    return {text: key for text, key in found.items() if key in words and text not in words}
