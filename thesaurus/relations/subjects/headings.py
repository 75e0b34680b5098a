"""Finds the members that could name a subject, and the features of a good heading."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.model.lexicon import Lexicon
from thesaurus.relations.subjects.clustering import centres_of
from thesaurus.terms.lookalikes import stemmer
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.morphology import last_parts
from thesaurus_etl.text.normaliser import stop_words
from thesaurus_etl.text.token_classes import PartOfSpeech

CANDIDATES = 40  # for each subject
BY_EMBEDDING = ("embedded fit", "embedded lead", "embedded spread", "wording")
_CODE = re.compile(r"[_./\\\d]|[a-z][A-Z]")


class Clustered(NamedTuple):
    """The vocabulary in subjects. The arrays have an item for each term."""

    lexicon: Lexicon
    vectors: Floats
    numbers: Ints  # of the subjects; -1 for an unknown term
    fits: Floats  # the cosine with each subject's centre

    def members(self, number: int) -> Ints:
        """List a subject's rows, the commonest of the typical ones first."""
        rows = np.flatnonzero(self.numbers == number)
        return rows[np.argsort(-self._worth(rows), kind="stable")]

    def candidates(self) -> Ints:
        """List the rows that the subjects may be named by, favouring nouns that are not code."""
        return np.concatenate([*map(self._candidates, range(self.fits.shape[1]))])

    def _candidates(self, number: int) -> Ints:
        rows, lexicon = self.members(number), self.lexicon
        is_code = np.array([bool(_CODE.search(lexicon.labels[row])) for row in rows.tolist()])
        worth = self._worth(rows) * np.where(lexicon.is_noun[rows] & ~is_code, 1, 0.5)
        return rows[np.argsort(-worth, kind="stable")[:CANDIDATES]]

    def _worth(self, rows: Ints) -> Floats:
        fits = self.fits[rows, self.numbers[rows]].clip(0)
        return np.asarray(np.sqrt(fits) * np.log(2 + self.lexicon.frequencies[rows]))


def stems_of(lexicon: Lexicon) -> list[frozenset[str]]:
    """List the stems of each term's content words, and of the last parts of its compounds."""
    language = lexicon.language
    stem, stop = stemmer(language), stop_words(language)
    split = [re.findall(r"[^\W_]+", key.lower()) for key in lexicon.vocabulary.keys]
    stems = {
        word: {*map(stem, [word, *last_parts(word, language)])}
        for word in {word for words in split for word in words} - stop
    }
    return [frozenset().union(*(stems.get(word, ()) for word in words)) for words in split]


def heading_features(
    found: Clustered, rows: Ints, stems: Sequence[frozenset[str]], plurals: Mapping[str, str]
) -> dict[str, Floats]:
    """Describe the candidates in these rows, each as a name for its own subject."""
    from wordfreq import available_languages, zipf_frequency  # slow to import

    lexicon, numbers, places = found.lexicon, found.numbers[rows], rows.tolist()
    labels, fits = [lexicon.labels[row] for row in places], found.fits[rows]
    is_listed = lexicon.language in available_languages()
    general = [zipf_frequency(each, lexicon.language) if is_listed else np.nan for each in labels]
    uses = np.log(1 + lexicon.frequencies[rows])
    documents = np.log1p(np.array([lexicon.documents[row] for row in places], float))
    own, other = _own_and_best_other(fits, numbers)
    features = {
        "fit": own,
        "lead": own - other,
        "uses": uses,
        "uses in a document": uses - documents,
        "general": general,
        "termhood": [lexicon.probabilities[row] for row in places],
        "noun": lexicon.parts_of_speech[rows] == PartOfSpeech.NOUN,
        "name": lexicon.parts_of_speech[rows] == PartOfSpeech.NAME,
        "code": [bool(_CODE.search(label)) for label in labels],
        "capitals": [sum(map(str.isupper, label)) / len(label) for label in labels],
        "letters": [*map(len, labels)],
        "words": [len(label.split()) for label in labels],
        "plural": [label in plurals if plurals else np.nan for label in labels],
        **_in_other_terms(found, places, stems),
    }
    arrays = {name: np.array(values, np.float32) for name, values in features.items()}
    return arrays | _against_best(arrays, numbers, "fit", "uses", "members with it")


def embedding_features(
    found: Clustered, rows: Ints, embedded: Floats | None, wording: Floats | None
) -> dict[str, Floats]:
    """`embedded` has the vocabulary's vectors by the default model, if the project uses that."""
    features: dict[str, Floats]
    if embedded is None or wording is None or embedded.shape[1] != len(wording):
        features = dict.fromkeys(BY_EMBEDDING, np.full(len(rows), np.nan))
    else:
        known, numbers = found.numbers >= 0, found.numbers[rows]
        centres = centres_of(embedded[known], found.numbers[known], found.fits.shape[1])
        fits = embedded[rows] @ centres.T
        own, other = _own_and_best_other(fits, numbers)
        spread = np.empty(len(rows), np.float32)
        for number in np.unique(numbers):  # a heading is fairly near to nearly all its members
            cosines = embedded[rows[numbers == number]] @ embedded[found.numbers == number].T
            spread[numbers == number] = np.quantile(cosines, 0.3, axis=1)
        values = own, own - other, spread, embedded[rows] @ wording
        features = dict(zip(BY_EMBEDDING, values, strict=True))
    return features | _against_best(features, found.numbers[rows], *BY_EMBEDDING)


def _own_and_best_other(fits: Floats, numbers: Ints) -> tuple[Floats, Floats]:
    is_own = np.arange(fits.shape[1]) == numbers[:, None]
    return fits[is_own], np.where(is_own, -1, fits).max(axis=1)


def _in_other_terms(
    found: Clustered, rows: list[int], stems: Sequence[frozenset[str]]
) -> dict[str, Floats]:
    """Count the terms that have all a candidate's stems, in its subject and in any."""
    having: dict[str, set[int]] = {stem: set() for row in rows for stem in stems[row]}
    for row, own in enumerate(stems):
        for stem in having.keys() & own:
            having[stem].add(row)
    numbers, counts = found.numbers.tolist(), []
    sizes = Counter(numbers)
    for row in rows:
        longer = set.intersection(*[having[stem] for stem in stems[row]] or [{row}])
        inside = sum(numbers[each] == numbers[row] for each in longer)
        counts.append((inside / sizes[numbers[row]], inside / len(longer)))
    members, share = np.array(counts).T
    return {"members with it": members, "share inside": share}


def _against_best(features: Features, numbers: Ints, *names: str) -> dict[str, Floats]:
    """Take each value from the highest among the same subject's candidates."""
    gaps = {}
    for name in names:
        best = np.full(numbers.max() + 1, -np.inf)
        np.fmax.at(best, numbers, features[name])
        gaps[f"{name} gap"] = features[name] - best[numbers]
    return gaps
