"""Learns where a corpus departs from the dictionary: its acronyms, names and new plurals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.languages.language import Declension
from thesaurus_etl.text.morphology import is_verb, last_parts
from thesaurus_etl.text.normaliser import Normaliser, lemmas, stop_words, unqualified
from thesaurus_etl.text.strings import word_set
from thesaurus_etl.text.tokens import tokens


def learn_normaliser(
    language: str, uses: Counter[str], inner_uses: Counter[str], listed: Sequence[str] = ()
) -> Normaliser:
    """Make a normaliser with the lemma exceptions that a corpus calls for.

    Both counters are by spelling. `inner_uses` counts only uses after a lower-case word, where a
    capital is significant, unlike in a headline or a first word. `listed` are the user's terms.
    """
    plain, traits = Normaliser(language), language_of(language)
    words = _common_nouns(plain, uses, listed)
    exceptions = dict(_new_plurals(plain, uses + Counter(words - uses.keys())))
    if traits.has_archaic_lemmas:
        exceptions |= _archaisms(plain, uses)
    exceptions |= _irregular_plurals(plain, uses, words)
    if traits.conjugations:
        exceptions |= _plurals_taken_for_verbs(plain, uses)
    if traits.capitalises_nouns:
        exceptions |= _nouns_spelt_like_others(plain, uses, inner_uses)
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
    whole = {unqualified(label).lower() for label in listed}
    exceptions |= {each: each for each in sorted(whole & word_set(traits.lexical_plurals))}
    if not is_shouted(listed):
        acronyms += [
            plain.spelling(word)
            for label in listed
            for word in label.split()
            if word.isupper() and len(word) > 1
        ]
    exceptions |= {acronym: acronym for acronym in acronyms if _is_also_a_word(acronym, language)}
    return Normaliser(language, exceptions)


def _common_nouns(plain: Normaliser, uses: Counter[str], labels: Sequence[str]) -> set[str]:
    """List the labels' last words, which may be plural, in lower case. Names are left out."""
    known, language = lemmas(plain.language), language_of(plain.language)
    plural = language.regular_plural
    words = {
        plain.spelling(written[-1]).lower()
        for written in map(tokens, map(unqualified, labels))
        if len(written) == 1 or (written and written[-1].lower().endswith(plural))
    }
    return {
        word
        for word in words
        if uses[word.title()] <= uses[word] and (word in known or word.title() not in known)
        if not word.removesuffix(plural).endswith(language.adjective_endings)  # "Supersonics"
    }


def is_shouted(labels: Sequence[str]) -> bool:
    """Tell whether a list is typed in capitals."""
    return 2 * sum(map(str.isupper, labels)) > len(labels)


def _is_also_a_word(acronym: str, language: str) -> bool:
    word = acronym.lower()
    if Normaliser(language).word_key(word) != word:  # "OCT" is not "October"
        return True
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


def _nouns_spelt_like_others(
    plain: Normaliser, uses: Counter[str], inner: Counter[str]
) -> Iterator[tuple[str, str]]:
    """Keep 'Waren' from the verb and 'Pauschale' from the adjective, but for 'Deutsche Bank'."""
    declension = language_of(plain.language).declension
    for spelling in sorted(each for each in inner if each.istitle()):
        noun, key = (plain.noun_lemma(spelling) or "").lower(), plain.word_key(spelling)
        if noun and noun != key and 3 * inner[spelling] > uses[spelling]:
            # Only an adjective is often neuter.
            neuter = key.capitalize() + declension.singular_endings[-1] if declension else ""
            if 50 * inner[neuter] < inner[spelling]:
                yield spelling, noun


def _declined_nouns(plain: Normaliser, inner: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold nouns like 'Fragen' and 'Tagen', which the dictionary takes for infinitives."""
    ending = language_of(plain.language).infinitive_like_ending
    for spelling in sorted(each for each in inner if each.istitle() and each.endswith(ending)):
        bases = (spelling[:-cut] for cut in range(1, len(ending) + 1))
        base = max(bases, key=inner.__getitem__)
        if len(base) > 2 and 2 * inner[base] >= inner[spelling] > inner[spelling.lower()]:
            yield spelling, plain.word_key(base)


def _declined_adjectives(
    plain: Normaliser, uses: Counter[str], declension: Declension
) -> Iterator[tuple[str, str]]:
    """Fold adjectives whose forms the dictionary lacks or scatters: 'fallbezogen', 'genannt'."""
    known, stop = lemmas(plain.language), stop_words(plain.language)
    endings = declension.adjective_endings
    stems = {each.removesuffix(end) for each in uses for end in endings if each.endswith(end)}
    for stem in sorted(each for each in stems if len(each) > 4 and each.islower()):
        forms = [stem + ending for ending in endings if uses[stem + ending]]
        has_own_word = any(known.get(each) == each for each in forms)  # "stelle", "stellen"
        if len(forms) < 2 + has_own_word or not stop.isdisjoint(forms):
            continue
        key = plain.word_key(max(forms, key=uses.__getitem__))
        key = stem if key.removeprefix(stem) in endings else key
        for form in (each for each in forms if plain.word_key(each) != key):
            yield form, key
            if (noun := form.capitalize()) in known:
                yield noun, plain.word_key(noun)


def _compounds(normaliser: Normaliser, uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """Fold a compound that the dictionary lacks as its last part folds: 'Lebensräumen'."""
    known = lemmas(normaliser.language)
    fixed = word_set(language_of(normaliser.language).invariable_nouns)
    for spelling in sorted(each for each in uses if each.istitle() and not uses[each.lower()]):
        word = spelling.lower()
        for part in last_parts(word, normaliser.language)[-1:]:
            if word in known or (known.get(spelling, spelling) != spelling and part not in fixed):
                continue
            key = word.removesuffix(part) + normaliser.word_key(part.capitalize())
            if key != normaliser.word_key(spelling):
                yield from ((word, key), (spelling, key))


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


def _irregular_plurals(
    plain: Normaliser, uses: Counter[str], listed: set[str]
) -> Iterator[tuple[str, str]]:
    """Fold 'leaves' to 'leaf' and 'axes' to 'axis', where the corpus or the list has those."""
    known, language = lemmas(plain.language), language_of(plain.language)
    for plural, singular in language.irregular_plurals:
        if {plural, singular} & listed or 20 * uses[singular] > uses[plural] > 0:
            yield plural, singular
    spellings = sorted(each for each in uses.keys() | listed if each.islower() and len(each) > 3)
    for ending, singular_ending in language.classical_endings:
        for plural in (each for each in spellings if each.endswith(ending)):
            singular, lemma = plural.removesuffix(ending) + singular_ending, known.get(plural, "")
            if lemma == plural:  # "bacteria" is a word of its own, unless a label needs it
                is_plural = uses[singular] > 0 and bool({plural, singular} & listed)
            else:
                is_plural = uses[singular] > max(3 * uses[lemma], uses[plural] / 50)
            if is_plural and uses[plural.title()] <= uses[plural]:  # India is not indium
                yield plural, plain.word_key(singular)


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
