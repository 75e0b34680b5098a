"""Learns where a corpus departs from the dictionary: its acronyms, names and new plurals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import Normaliser, lemmas, stop_words


def learn_normaliser(
    language: str, uses: Counter[str], inner_uses: Counter[str], listed: Sequence[str] = ()
) -> Normaliser:
    """Make a normaliser with the lemma exceptions that a corpus calls for.

    Both counters are by spelling. `inner_uses` counts only uses after a lower-case word, where a
    capital is significant, unlike in a headline or a first word. `listed` are the user's terms.
    """
    plain = Normaliser(language)
    exceptions = (
        dict(_new_plurals(plain, uses))
        | dict(_archaisms(plain, uses))
        | dict(_names(plain, inner_uses))
    )
    if ending := language_of(language).infinitive_like_ending:
        exceptions |= dict(_declined(inner_uses, ending))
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
    """Keep names from being folded: 'Wales' is no plural, nor is 'AIDS'."""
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


def _declined(inner: Counter[str], ending: str) -> Iterator[tuple[str, str]]:
    """Fold nouns like 'Fragen' and 'Tagen', which the dictionary takes for infinitives."""
    for spelling in sorted(each for each in inner if each.istitle() and each.endswith(ending)):
        bases = (spelling[:-cut] for cut in range(1, len(ending) + 1))
        base = max(bases, key=inner.__getitem__)
        if len(base) > 2 and 2 * inner[base] >= inner[spelling] > inner[spelling.lower()]:
            yield spelling.lower(), base.lower()


def _archaisms(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Correct lemmas that the corpus does not use, such as 'develope' for 'developed'."""
    for spelling in sorted(each for each in uses if each.endswith("ed") and each.islower()):
        lemma, stem = plain.lemma(spelling), spelling[:-2]
        if lemma == stem + "e" and uses[stem] > 50 * uses[lemma] and uses[stem + "ing"]:
            yield spelling, plain.word_key(stem)


def _new_plurals(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold the plurals that the dictionary lacks, such as 'blazars'."""
    known, language = lemmas(plain.language), language_of(plain.language)
    plurals = tuple(plural for plural, _ in language.plural_endings)
    for spelling in sorted(each for each in uses if each.endswith(plurals)):
        # Elsewhere a capital marks a name, and 'Stevens' is not the plural of 'Steven'.
        is_common_noun = spelling.istitle() if language.capitalises_nouns else spelling.islower()
        if not is_common_noun or len(spelling) < 5:
            continue
        # The dictionary has "lenses" from "lense" and "masses" from "masse", which nobody writes.
        lemma = known.get(spelling)
        is_wrong = lemma == spelling[:-1] and 20 * uses[lemma] < uses[spelling[:-2]]
        is_wrong |= lemma == spelling and spelling.endswith("sses")
        if is_wrong and spelling.endswith(("ses", "xes", "shes", "ches")):
            yield spelling.lower(), plain.word_key(spelling[:-2])
        if lemma or spelling.endswith(("ss", "us", "is")):
            continue
        for plural, singular in language.plural_endings:
            base = spelling.removesuffix(plural) + singular
            if spelling.endswith(plural) and 50 * uses[base] >= uses[spelling]:
                yield spelling.lower(), plain.word_key(base)
                break
