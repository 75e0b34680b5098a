"""The spellings of the vocabulary's words, so that SQL can look a term up without our code."""

from thesaurus.corpus.corpus import Corpus
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.spelling import SEPARATORS, lookup
from thesaurus.store.stages import Result
from thesaurus.terms.lookalikes import lookalike_rows
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import lemmas, stop_words


def list_spellings(lexicon: Lexicon, corpus: Corpus) -> Result:
    """List the key of each other way to write one of the vocabulary's words, both as lookups.

    The language's function words, and only they, are listed as their own keys. The rows of
    `lookalike_rows` come with them, for search.
    """
    normaliser, vocabulary = lexicon.normaliser, lexicon.widened.vocabulary
    known = {word.lower() for key in vocabulary.keys for word in key.split()}
    in_labels = {word for label in vocabulary.labels for word in SEPARATORS.split(label)}
    in_dictionary = {
        word for word, lemma in lemmas(normaliser.language).items() if lemma.lower() in known
    }
    in_corpus = {spelling for spelling, key in corpus.index.key_of_spelling.items() if key in known}
    plural = language_of(normaliser.language).regular_plural
    found = {word + plural: word for word in known if plural}
    for spelling in sorted(known | in_labels | in_dictionary | in_corpus):
        key = normaliser.word_key(normaliser.spelling(spelling)).lower()
        # "Observing" leads to "observe" unless it is a term itself.
        found[spelling.lower()] = key if key in known else normaliser.stem(key)
    pairs = sorted((lookup(text), lookup(key)) for text, key in found.items() if key in known)
    # "We'll" and "für" would be taken for "well" and "fur".
    function_words = sorted(
        word for word in stop_words(normaliser.language) if word == lookup(word)
    )
    others = {text: key for text, key in pairs if text != key}
    lookalikes = lookalike_rows(vocabulary.labels, normaliser.language)
    return Result(others | {word: word for word in function_words} | lookalikes)
