"""What the lemma dictionary shows of a word's make-up: its parts, and whether it is a verb."""

from functools import lru_cache

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import Normaliser, lemmas, stop_words
from thesaurus_etl.text.strings import word_set

SHORTEST_PART = 4  # letters; with fewer, "Mandat" would be a kind of "Dat"


def is_verb(key: str, language: str) -> bool:
    """Tell whether a key is an infinitive, in a language whose conjugations are listed.

    >>> [is_verb(key, "fr") for key in ("analyser", "dossier")]
    [True, False]
    """
    return any(
        key.endswith(infinitive) and lemmas(language).get(key.removesuffix(infinitive) + end) == key
        for infinitive, end in language_of(language).conjugations
    )


def last_parts(word: str, language: str) -> list[str]:
    """List the nouns that a lower-case compound ends with, the longest first.

    >>> last_parts("bundesfinanzbehörde", "de")
    ['finanzbehörde', 'behörde']
    """
    part = _last_part(word, language) if language_of(language).compound_joints else None
    return [part, *last_parts(part, language)] if part else []


def compound_lemma(noun: str, normaliser: Normaliser) -> str:
    """Find the base form of a noun, by its last part if the dictionary lacks it.

    >>> compound_lemma("Moorlebensräumen", Normaliser("de"))
    'Moorlebensraum'
    """
    word = noun.lower()
    for part in (word, *last_parts(word, normaliser.language)):
        if (lemma := normaliser.noun_lemma(part.capitalize()) or part).lower() != part:
            return (word.removesuffix(part) + lemma).capitalize()
    return noun


@lru_cache(maxsize=100_000)
def _last_part(word: str, language: str) -> str | None:
    traits = language_of(language)
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        first, last = word[:cut], word[cut:]
        if (
            _is_noun(word[: cut + 1], language)
            and _is_noun(last[1:], language)
            and len(last) > SHORTEST_PART
        ):
            continue  # "Meeres-tier", not "Meere-stier"
        if last in word_set(traits.false_heads):
            return None
        stems = (first.removesuffix(joint) for joint in traits.compound_joints)
        if _is_noun(last, language) and any(_may_lead(each, language) for each in stems):
            return last
    return None


def _is_noun(word: str, language: str) -> bool:
    return lemmas(language).get(word.capitalize(), "").istitle()


def _may_lead(stem: str, language: str) -> bool:
    """A noun may, or the stem of a verb, but not a prefix such as "unter"."""
    is_word = stem in lemmas(language) or _is_noun(stem, language) or _last_part(stem, language)
    return len(stem) >= SHORTEST_PART and bool(is_word) and stem not in stop_words(language)
