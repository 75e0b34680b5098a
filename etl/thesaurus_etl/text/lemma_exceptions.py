"""Learns where a corpus departs from the dictionary: its acronyms, names and new plurals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.languages.language import Declension
from thesaurus_etl.text.morphology import is_verb, last_parts
from thesaurus_etl.text.normaliser import Normaliser, lemmas, listed_words, stop_words


def learn_normaliser(
    language: str, uses: Counter[str], inner_uses: Counter[str], listed: Sequence[str] = ()
) -> Normaliser:
    """Make a normaliser with the lemma exceptions that a corpus calls for.

    Both counters are by spelling. `inner_uses` counts only uses after a lower-case word, where a
    capital is significant, unlike in a headline or a first word. `listed` are the user's terms.
    """
    plain, traits = Normaliser(language), language_of(language)
    exceptions = dict(_new_plurals(plain, uses))
    if traits.has_archaic_lemmas:
        exceptions |= _archaisms(plain, uses)
    if traits.conjugations:
        exceptions |= _plurals_taken_for_verbs(plain, uses)
    if traits.capitalises_nouns:
        exceptions |= _nouns_spelt_like_stop_words(plain, uses, inner_uses)
    else:
        exceptions |= _names(plain, inner_uses)
    if traits.infinitive_like_ending:
        exceptions |= _declined_nouns(plain, inner_uses)
    if traits.declension:
        exceptions |= _declined_adjectives(plain, uses, traits.declension)
    if traits.compound_joints:
        exceptions |= dict(_compounds(Normaliser(language, exceptions), uses))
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
        singular = plain.word_key(word)
        if singular == word[:-1] and min(inner[singular], inner[spelling[:-1]]) >= count / 20:
            continue  # "Member States"
        lemma = lemmas(plain.language).get(spelling, spelling)
        key = word if lemma.islower() or not lemma.isalpha() else lemma.lower()
        if key != plain.word_key(word):
            yield word, key


def _nouns_spelt_like_stop_words(
    plain: Normaliser, uses: Counter[str], inner: Counter[str]
) -> Iterator[tuple[str, str]]:
    """Fold 'Waren' to 'Ware', unless it is mostly the verb at the start of a sentence."""
    for spelling in sorted(map(str.capitalize, stop_words(plain.language))):
        if 2 * inner[spelling] > uses[spelling] and (noun := plain.noun_lemma(spelling)):
            yield spelling, noun.lower()


def _declined_nouns(plain: Normaliser, inner: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold nouns like 'Fragen' and 'Tagen', which the dictionary takes for infinitives."""
    ending = language_of(plain.language).infinitive_like_ending
    for spelling in sorted(each for each in inner if each.istitle() and each.endswith(ending)):
        bases = (spelling[:-cut] for cut in range(1, len(ending) + 1))
        base = max(bases, key=inner.__getitem__)
        if len(base) > 2 and 2 * inner[base] >= inner[spelling] > inner[spelling.lower()]:
            yield spelling.lower(), plain.word_key(base)


def _declined_adjectives(
    plain: Normaliser, uses: Counter[str], declension: Declension
) -> Iterator[tuple[str, str]]:
    """Fold adjectives that the dictionary lacks or takes for nouns: 'fallbezogen', 'sonstig'."""
    known, stop = lemmas(plain.language), stop_words(plain.language)
    endings, verbs = declension.adjective_endings, language_of(plain.language).infinitive_endings
    stems = {each.removesuffix(end) for each in uses for end in endings if each.endswith(end)}
    for stem in sorted(each for each in stems if len(each) > 4 and each.islower()):
        forms = [stem + ending for ending in endings if uses[stem + ending]]
        if len(forms) < 2 or not stop.isdisjoint(forms):
            continue
        if all(plain.word_key(each) != each and each in known for each in forms):
            continue
        if any(known.get(each, "").endswith(verbs) for each in forms):
            continue
        for form in forms:
            yield form, known.get(stem, stem)
            if (noun := form.capitalize()) in known:
                yield noun, plain.word_key(noun)


def _compounds(normaliser: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold a compound that the dictionary lacks as its last part folds: 'Lebensräumen'."""
    known = lemmas(normaliser.language)
    fixed = listed_words(language_of(normaliser.language).invariable_nouns)
    for spelling in sorted(each for each in uses if each.istitle()):
        word = spelling.lower()
        for part in last_parts(word, normaliser.language)[-1:]:
            if word in known or (known.get(spelling, spelling) != spelling and part not in fixed):
                continue
            key = word.removesuffix(part) + normaliser.word_key(part.capitalize())
            if key != normaliser.word_key(spelling):
                yield word, key


def _plurals_taken_for_verbs(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold 'frutas' as 'fruta' folds, though the dictionary has it from the verb 'frutar'."""
    plural = language_of(plain.language).regular_plural
    for spelling in sorted(each for each in uses if each.islower() and each.endswith(plural)):
        singular, key = spelling.removesuffix(plural), plain.word_key(spelling)
        if uses[singular] and is_verb(key, plain.language) and len(singular) > 3:
            # What has a plural is a noun or a participle, and a corpus seldom says "you".
            own = singular if 20 * uses[key] < uses[spelling] else plain.word_key(singular)
            yield from ((each, own) for each in (spelling, singular) if own != plain.word_key(each))


def _archaisms(plain: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Correct lemmas that nobody writes: 'develope' for 'developed', and 'masse' for 'masses'."""
    sibilants = "ses", "xes", "shes", "ches"
    for spelling in sorted(each for each in uses if each.endswith(sibilants) and each.islower()):
        lemma = lemmas(plain.language).get(spelling)
        is_wrong = lemma == spelling[:-1] and 20 * uses[lemma] < uses[spelling[:-2]]
        if len(spelling) > 4 and (is_wrong or (lemma == spelling and spelling.endswith("sses"))):
            yield spelling, plain.word_key(spelling[:-2])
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
        if spelling in known or spelling.endswith(("ss", "us", "is")):
            continue
        for plural, singular in language.plural_endings:
            base = spelling.removesuffix(plural) + singular
            if spelling.endswith(plural) and 50 * uses[base] >= uses[spelling]:
                yield spelling.lower(), plain.word_key(base)
                break
