"""The passes over a corpus that find its words and phrases, and rank them as terms."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from etl.arrays import Ints
from etl.text.acronyms import Definition, definitions
from etl.text.cues import PartOfSpeech
from etl.text.grammar import Grammar, Poll
from etl.text.matching import Matcher
from etl.text.phrases import Phrases, as_rows, noun_phrases, roles_of
from etl.text.usage import Survey
from etl.text.wording import Kind, Wording
from thesaurus.corpus import Corpus
from thesaurus.terms.lexicon import Term
from thesaurus.terms.termhood import Candidates

SAMPLE_BLOCKS = 4  # in which phrases are discovered; all are read to count them
FEWEST_SIGHTINGS = 2
FEWEST_DEFINITIONS, DEFINITION_WORTH = 4, 10  # documents; and passages, for each of them


def learn_grammar(corpus: Corpus) -> Grammar:
    poll = Poll(corpus.wording)
    return Grammar(poll, corpus.map(lambda block: poll.votes(*block), "grammar", SAMPLE_BLOCKS))


def find_definitions(corpus: Corpus, most_blocks: int | None = None) -> Iterator[list[Definition]]:
    wording = corpus.wording
    return corpus.map(lambda block: definitions(wording, *block), "definitions", most_blocks)


def count_definitions(
    wording: Wording, blocks: Iterable[list[Definition]]
) -> Counter[tuple[str, str]]:
    """How many documents define each acronym by each expansion, both given as keys."""
    counts: Counter[tuple[str, str]] = Counter()
    keys, words = wording.keys, wording.word_of_form
    for block in blocks:
        distinct = {
            (keys[acronym], " ".join(keys[words[form]] for form in expansion), document)
            for acronym, expansion, document in block
        }
        counts.update(each[:2] for each in distinct)
    return counts


def extract_terms(corpus: Corpus, grammar: Grammar, size: int, min_frequency: int) -> list[Term]:
    """The best terms, `size` of them at most."""
    wording, roles = corpus.wording, roles_of(grammar)
    defined = list(find_definitions(corpus, SAMPLE_BLOCKS))
    phrases = _discover(corpus, grammar, roles, defined, size, min_frequency)
    is_single = (wording.kinds == Kind.CONTENT) & (wording.frequencies >= min_frequency)
    singles = np.flatnonzero(is_single)
    keys = [wording.keys[word] for word in singles.tolist()] + phrases.keys()
    matcher = Matcher(keys, wording.ids)
    survey = Survey(grammar, roles, matcher, len(keys))
    usage = survey.usage(corpus.map(lambda block: survey.tally(*block), "terms"))
    candidates = Candidates(grammar, singles, phrases, matcher, usage)

    termhood = candidates.termhood()
    vouched: Counter[str] = Counter()
    for pair, documents in count_definitions(wording, defined).items():
        if documents >= FEWEST_DEFINITIONS:
            vouched.update(dict.fromkeys(pair, documents))
    termhood += DEFINITION_WORTH * np.array([vouched.get(key, 0) for key in keys])
    termhood[usage.uses < min_frequency] = 0
    best = np.sort(np.argsort(-termhood, kind="stable")[: min(size, np.count_nonzero(termhood))])
    labels = wording.labels(singles[best[best < len(singles)]])
    labels += phrases.labels(best[best >= len(singles)] - len(singles))
    return [
        _term(label, keys[row], int(usage.uses[row]), PartOfSpeech(candidates.parts_of_speech[row]))
        for label, row in zip(labels, best.tolist(), strict=True)
    ]


def _discover(
    corpus: Corpus,
    grammar: Grammar,
    roles: Ints,
    defined: list[list[Definition]],
    size: int,
    min_frequency: int,
) -> Phrases:
    sample = list(
        corpus.map(
            lambda block: (len(block.forms), noun_phrases(*block, roles, grammar)),
            "phrases",
            SAMPLE_BLOCKS,
        )
    )
    share = sum(length for length, _ in sample) / max(corpus.wording.form_counts.sum(), 1)
    expansions = [each.expansion for block in defined for each in block if len(each.expansion) > 1]
    found = [as_rows(expansions), *(rows for _, rows in sample)]
    fewest = min(FEWEST_SIGHTINGS, min_frequency)
    return Phrases(grammar, found, share, fewest, most=max(50_000, 2 * size))


def _term(label: str, key: str, frequency: int, part: PartOfSpeech) -> Term:
    if part == PartOfSpeech.NAME and label.islower():
        part = PartOfSpeech.NOUN
    if label.isupper():
        part = PartOfSpeech.NAME
    if part == PartOfSpeech.VERB and label.islower():
        label = key  # the corpus may have only "abridged"
    return Term(label, key, frequency, part)
