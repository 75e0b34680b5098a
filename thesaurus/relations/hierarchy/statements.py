"""What the corpus and the terms' definitions say of classes, counted by concept."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.terms.head_words import rows_by_key
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.text.class_statements import STATEMENTS, USES, ClassStatements
from thesaurus_etl.text.content import tally
from thesaurus_etl.text.counting import total
from thesaurus_etl.text.definitions import DefinitionReader
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.patterns import has_patterns
from thesaurus_etl.text.statements import StatementReader

LONGEST_TERM, OPENING_WORDS = 4, 25  # of a definition


def count_statements(
    corpus: Corpus, lexicon: Lexicon, concepts: Ints
) -> tuple[dict[str, Pairs], dict[str, Floats]]:
    """Count each type of statement, and each term's uses of each type.

    `concepts` has, for each row of the lexicon, the vocabulary's row that it counts for, or -1.
    """
    size = lexicon.size
    if not (corpus and has_patterns(lexicon.language)):
        return dict.fromkeys(STATEMENTS, Pairs.none()), dict.fromkeys(USES, np.full(size, np.nan))
    finder = ClassStatements(corpus.index, lexicon.parts_of_speech, concepts)
    matcher = corpus.matcher(lexicon)

    def count(block: Block) -> Sparse:
        statements, uses = finder.find(*block, matcher.find(block.words))
        pairs = (tally(members, classes, (size, size)) for members, classes in statements)
        totals = np.column_stack([np.bincount(each, minlength=size) for each in uses])
        return hstack([*pairs, csr_array(totals)], "csr")

    counts = corpus.reduce(count, total, "classes").astype(np.float32)
    pairs = (Pairs.of(counts[:, at * size : (at + 1) * size]) for at in range(len(STATEMENTS)))
    uses = counts[:, -len(USES) :].toarray().T
    return dict(zip(STATEMENTS, pairs, strict=True)), dict(zip(USES, uses, strict=True))


def read_definitions(lexicon: Lexicon, definitions: Sequence[str | None]) -> dict[str, Pairs]:
    """Pair each term with its definition's genus, and with the terms that it mentions early."""
    language, rows = lexicon.language, rows_by_key(lexicon)
    statements, key = StatementReader(language), lexicon.normaliser.key
    reader = DefinitionReader(language) if language_of(language).definitions else None
    genera, mentions = [], []
    for term, text in enumerate(definitions):
        if not text:
            continue
        names = (each for each in statements.statements(text) if lexicon.keys[term] in key(each[1]))
        meaning = next((each.meaning for each in names), text)
        genus = key(" ".join(reader.genus(meaning, False))).split() if reader else []
        genera += [(term, rows.get(" ".join(genus[at:]), -1), 1) for at in range(len(genus))]
        words = key(meaning).split()[:OPENING_WORDS]
        mentions += [
            (term, rows.get(" ".join(words[max(end - length, 0) : end]), -1), 1 / end)
            for end in range(1, len(words) + 1)
            for length in range(1, LONGEST_TERM + 1)
        ]
    return {"definition genus": _pairs(genera), "definition mention": _pairs(mentions)}


def _pairs(rows: Sequence[tuple[int, int, float]]) -> Pairs:
    left, right, scores = np.array(rows).reshape(-1, 3).T
    return Pairs(left.astype(int), right.astype(int), scores.astype(np.float32)).where(right >= 0)
