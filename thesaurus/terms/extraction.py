"""The passes over a corpus that find its words and phrases, and rank them as terms."""

import numpy as np

from etl.arrays import Ints
from etl.text.cues import PartOfSpeech
from etl.text.folding import lemmas
from etl.text.grammar import Grammar, Poll
from etl.text.matching import Matcher
from etl.text.phrases import LONGEST_PHRASE, Phrases, noun_phrases, roles_of
from etl.text.usage import Survey
from etl.text.wording import Kind
from thesaurus.corpus import Corpus
from thesaurus.terms.lexicon import Term
from thesaurus.terms.termhood import Candidates

SAMPLE_BLOCKS = 4  # in which phrases are discovered; all are read to count them
RAREST = 3


def learn_grammar(corpus: Corpus) -> Grammar:
    poll = Poll(corpus.wording)
    return Grammar(poll, corpus.map(lambda block: poll.votes(*block), "grammar", SAMPLE_BLOCKS))


def extract_terms(corpus: Corpus, grammar: Grammar, size: int, min_frequency: int) -> list[Term]:
    """The best terms, `size` of them at most."""
    wording, roles = corpus.wording, roles_of(grammar)
    found = corpus.map(
        lambda block: noun_phrases(*block, roles, wording.kinds, grammar.cues),
        "phrases",
        SAMPLE_BLOCKS,
    )
    phrases = Phrases(grammar, found, min(RAREST, min_frequency), most=max(50_000, 2 * size))
    singles = np.flatnonzero(
        (wording.kinds == Kind.CONTENT) & (wording.frequencies >= min_frequency)
    )
    words = np.vstack([np.pad(singles[:, None], ((0, 0), (0, LONGEST_PHRASE - 1))), phrases.words])
    keys = [wording.keys[word] for word in singles.tolist()] + phrases.keys()
    matcher = Matcher(keys, wording.ids)
    known = lemmas(wording.folder.language)
    plain = wording.kinds == Kind.STOP
    plain[singles] = [key in known for key in keys[: len(singles)]]
    survey = Survey(grammar, roles, matcher, len(keys), plain)
    usage = survey.usage(corpus.map(lambda block: survey.tally(*block), "terms"))
    candidates = Candidates(grammar, words.astype(np.int32), matcher, usage)
    termhood = candidates.termhood() * (usage.uses >= min_frequency)
    best: Ints = np.sort(
        np.argsort(-termhood, kind="stable")[: min(size, np.count_nonzero(termhood))]
    )
    labels = wording.labels(singles[best[best < len(singles)]])
    labels += phrases.labels(best[best >= len(singles)] - len(singles))
    return [
        Term(label, keys[row], int(usage.uses[row]), PartOfSpeech(candidates.parts_of_speech[row]))
        for label, row in zip(labels, best.tolist(), strict=True)
    ]
