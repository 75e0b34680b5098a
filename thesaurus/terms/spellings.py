"""The spellings of the vocabulary's words, so that SQL can look a term up without our code."""

import re
import unicodedata
from typing import TYPE_CHECKING

from etl.text.folding import lemmas, stop_words
from thesaurus.terms.lookalikes import lookalike_rows

if TYPE_CHECKING:  # a decision needs `lookup`, and should not wait for Numba
    from etl.text.wording import Wording
    from thesaurus.terms.lexicon import Lexicon

_SEPARATORS = re.compile(r"""[\t-\r !"$%&'()*,./:;<=>?@\[\\\]^_`{|}~‐–—‘’“”«»„-]+""")
_MARKS = re.compile("[\u0300-\u036f\xad]")


def words(text: str) -> list[str]:
    """Without case, accents or punctuation. Its twin is in store/sql/4_spellings.sql."""
    folded = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower().replace("ς", "σ")
    return [word for word in _SEPARATORS.split(folded) if word]


def lookup(key: str) -> str:
    """The same for "dark matter", "Dark-Matter" and "darkmatter"."""
    return "".join(words(key))


def spellings(lexicon: "Lexicon", wording: "Wording") -> dict[str, str]:
    """The key of each other way to write one of the vocabulary's words, both as lookups.

    The language's function words, and only they, are listed as their own keys. The rows of
    `lookalike_rows` come with them, for search.
    """
    folder, vocabulary = lexicon.folder, lexicon.vocabulary
    known = {word.lower() for key in vocabulary.keys for word in key.split()}
    in_labels = {word for label in vocabulary.labels for word in _SEPARATORS.split(label)}
    in_dictionary = {
        word for word, lemma in lemmas(folder.language).items() if lemma.lower() in known
    }
    in_corpus = {spelling for spelling, key in wording.key_of_spelling.items() if key in known}
    plurals = {word + "s" for word in known if folder.language in ("en", "fr")}
    found = {plural: plural[:-1] for plural in plurals}
    for spelling in sorted(known | in_labels | in_dictionary | in_corpus):
        key = folder.word_key(folder.spelling(spelling)).lower()
        # "Observing" leads to "observe" unless it is a term itself.
        found[spelling.lower()] = key if key in known else folder.stem(key)
    pairs = sorted((lookup(text), lookup(key)) for text, key in found.items() if key in known)
    # "We'll" and "für" would be taken for "well" and "fur".
    function_words = sorted(word for word in stop_words(folder.language) if word == lookup(word))
    others = {text: key for text, key in pairs if text != key}
    lookalikes = lookalike_rows(vocabulary.labels, folder.language)
    return others | {word: word for word in function_words} | lookalikes
