"""Learns where a corpus departs from the dictionary: its acronyms, names and new plurals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from thesaurus_etl.text.normaliser import Normaliser, lemmas, stop_words

_PLURAL_ENDINGS = {
    "en": [("ies", "y"), ("s", ""), ("es", ""), ("ae", "a")],
    "fr": [("s", ""), ("aux", "al")],
    "de": [("en", ""), ("n", ""), ("s", ""), ("es", ""), ("e", "")],
}


def learn_normaliser(
    language: str, uses: Counter[str], inner_uses: Counter[str], listed: Sequence[str] = ()
) -> Normaliser:
    """Both counters are by spelling. `inner_uses` follow a lower-case word, so their capitals are
    meant, unlike those of a headline or a sentence's first word. `listed` are the user's terms.
    """
    plain = Normaliser(language)
    exceptions = (
        dict(_new_plurals(plain, uses))
        | dict(_archaisms(plain, uses))
        | dict(_names(plain, inner_uses))
    )
    if language == "de":
        exceptions |= dict(_declined(inner_uses))
    acronyms = [
        spelling
        for spelling, count in inner_uses.items()
        if spelling.isupper() and count >= max(5, uses[spelling.lower()] / 500)
        if spelling.lower() in stop_words(language) or uses[spelling.lower()] >= count / 20
    ]
    if 2 * sum(map(str.isupper, listed)) <= len(listed):  # else the list is typed in capitals
        acronyms += [
            plain.spelling(word)
            for label in listed
            for word in label.split()
            if word.isupper() and len(word) > 1
        ]
    exceptions |= {acronym: acronym for acronym in acronyms if _is_also_a_word(acronym, language)}
    return Normaliser(language, exceptions)


def _is_also_a_word(acronym: str, language: str) -> bool:
    word = acronym.lower()
    return word in stop_words(language) or (len(word) > 1 and word in lemmas(language))


def _names(plain: Normaliser, inner: Counter[str]) -> Iterator[tuple[str, str]]:
    """'Wales' is no plural, nor is 'AIDS'."""
    capitalised = [each for each, count in inner.items() if count >= 3 and not each.islower()]
    for spelling in sorted(capitalised):
        word, count = spelling.lower(), inner[spelling]
        if count < 4 * inner[word] or word in stop_words(plain.language):
            continue
        if spelling.isupper() and count < inner[word.capitalize()]:
            continue
        lemma = lemmas(plain.language).get(spelling, spelling)
        key = word if lemma.islower() or not lemma.isalpha() else lemma.lower()
        if key != plain.word_key(word):
            yield word, key


def _declined(inner: Counter[str]) -> Iterator[tuple[str, str]]:
    """The dictionary takes 'Fragen' and 'Tagen' for nouns made from verbs."""
    for spelling in sorted(each for each in inner if each.istitle() and each.endswith("en")):
        base = max(spelling[:-1], spelling[:-2], key=inner.__getitem__)
        if len(base) > 2 and 2 * inner[base] >= inner[spelling] > inner[spelling.lower()]:
            yield spelling.lower(), base.lower()


def _archaisms(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """The dictionary derives 'developed' from 'develope', which nobody writes."""
    for spelling in sorted(each for each in uses if each.endswith("ed") and each.islower()):
        lemma, stem = plain.lemma(spelling), spelling[:-2]
        if lemma == stem + "e" and uses[stem] > 50 * uses[lemma] and uses[stem + "ing"]:
            yield spelling, plain.word_key(stem)


def _new_plurals(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """'Blazars' folds to 'blazar', though the dictionary has neither."""
    known = lemmas(plain.language)
    endings = _PLURAL_ENDINGS.get(plain.language, [])
    plurals = tuple(plural for plural, _ in endings)
    for spelling in sorted(each for each in uses if each.endswith(plurals)):
        # Elsewhere a capital marks a name, and 'Stevens' is not the plural of 'Steven'.
        is_common_noun = spelling.istitle() if plain.language == "de" else spelling.islower()
        if not is_common_noun or len(spelling) < 5:
            continue
        # The dictionary has "lenses" from "lense" and "masses" from "masse", which nobody writes.
        lemma = known.get(spelling)
        is_slip = lemma == spelling[:-1] and 20 * uses[lemma] < uses[spelling[:-2]]
        is_slip |= lemma == spelling and spelling.endswith("sses")
        if is_slip and spelling.endswith(("ses", "xes", "shes", "ches")):
            yield spelling.lower(), plain.word_key(spelling[:-2])
        if lemma or spelling.endswith(("ss", "us", "is")):
            continue
        for plural, singular in endings:
            base = spelling.removesuffix(plural) + singular
            if spelling.endswith(plural) and 50 * uses[base] >= uses[spelling]:
                yield spelling.lower(), plain.word_key(base)
                break
