"""Learns where a corpus departs from the dictionary: its acronyms, names and new plurals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from etl.text.folding import Folder, lemmas, stop_words

_PLURAL_ENDINGS = {
    "en": [("ies", "y"), ("s", ""), ("es", ""), ("ae", "a")],
    "fr": [("s", ""), ("aux", "al")],
    "de": [("en", ""), ("n", ""), ("s", ""), ("es", ""), ("e", "")],
}


def learn_folder(
    language: str, uses: Counter[str], inner_uses: Counter[str], listed: Sequence[str] = ()
) -> Folder:
    """Both counters are by spelling. `inner_uses` follow a lower-case word, so their capitals are
    meant, unlike those of a headline or a sentence's first word. `listed` are the user's terms.
    """
    plain = Folder(language)
    exceptions = dict(_new_plurals(plain, uses)) | dict(_names(plain, inner_uses))
    acronyms = [
        spelling
        for spelling, count in inner_uses.items()
        if spelling.isupper() and count >= max(5, uses[spelling.lower()] / 500)
        if spelling.lower() in stop_words(language) or uses[spelling.lower()] >= count / 20
    ]
    if 2 * sum(map(str.isupper, listed)) <= len(listed):  # else the list is typed in capitals
        acronyms += [plain.spelling(label) for label in listed if label.isupper()]
    exceptions |= {acronym: acronym for acronym in acronyms if _is_also_a_word(acronym, language)}
    return Folder(language, exceptions)


def _is_also_a_word(acronym: str, language: str) -> bool:
    word = acronym.lower()
    return word in stop_words(language) or (len(word) > 1 and word in lemmas(language))


def _names(plain: Folder, inner: Counter[str]) -> Iterator[tuple[str, str]]:
    """'Wales' is no plural, nor is 'AIDS'."""
    for spelling, count in sorted(inner.items()):
        word = spelling.lower()
        if (
            spelling == word
            or count < max(3, 4 * inner[word])
            or word in stop_words(plain.language)
        ):
            continue
        if spelling.isupper() and count < inner[word.capitalize()]:
            continue
        lemma = lemmas(plain.language).get(spelling, spelling)
        key = word if lemma.islower() or not lemma.isalpha() else lemma.lower()
        if key != plain.word_key(word):
            yield word, key


def _new_plurals(plain: Folder, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """'Blazars' folds to 'blazar', though the dictionary has neither."""
    known = lemmas(plain.language)
    for spelling, count in uses.items():
        # Elsewhere a capital marks a name, and 'Stevens' is not the plural of 'Steven'.
        is_common_noun = spelling.istitle() if plain.language == "de" else spelling.islower()
        if not is_common_noun or len(spelling) < 5 or spelling in known:
            continue
        if spelling.endswith(("ss", "us", "is")):
            continue
        for plural, singular in _PLURAL_ENDINGS.get(plain.language, []):
            base = spelling.removesuffix(plural) + singular
            if spelling.endswith(plural) and 50 * uses[base] >= count:
                yield spelling.lower(), plain.word_key(base)
                break
