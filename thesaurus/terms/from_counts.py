"""Chooses the lexicon of a project that has count tables and no documents."""

from collections import Counter

from sqlalchemy import func, select

from thesaurus.config import Vocabulary
from thesaurus.corpus.forms import MOST_FORMS
from thesaurus.model.lexicon import Term
from thesaurus.store import tables
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Result
from thesaurus.terms.choice import LEXICON_RATIO, SMALLEST_LEXICON
from thesaurus.terms.stored_lexicon import lexicon_result
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.lemma_exceptions import learn_normaliser
from thesaurus_etl.text.normaliser import LONGEST_TERM, Normaliser, stop_words
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind, kind_of

LARGEST_FREQUENCY = 2**62  # it is stored as a bigint


def lexicon_from_counts(counts: Sources, language: str, settings: Vocabulary) -> Result:
    """Take the commonest content terms. A term's frequency is the sum of its rows."""
    table = tables.context_count
    frequency = func.sum(table.c.frequency)
    commonest = (
        select(table.c.term, frequency)
        .where(table.c.source_id.in_(counts.ids), func.length(table.c.term) <= LONGEST_TERM)
        .group_by(table.c.term)
        .order_by(frequency.desc(), table.c.term.collate("C"))
        .limit(max(MOST_FORMS, LEXICON_RATIO * settings.size))
    )
    uses = Counter({text: round(count) for text, count in counts.read(commonest)})
    # A table does not tell which capitals were meant, but those of "OF" are too rare to be.
    meant = Counter({text: n for text, n in uses.items() if 20 * n >= uses[text.lower()]})
    normaliser = learn_normaliser(language, uses, meant)
    terms = _content_terms(uses, normaliser)
    size = sum(term.frequency >= settings.min_frequency for term in terms[: settings.size])
    if size < 2:
        raise UserError(
            f"The count table has no two content terms that occur {settings.min_frequency} times"
            " or more. Check that its first column holds the terms, or lower"
            " `vocabulary.min_frequency`."
        )
    others = terms[size : max(SMALLEST_LEXICON, LEXICON_RATIO * size)]
    return lexicon_result(terms[:size], others, normaliser)


def _content_terms(uses: Counter[str], normaliser: Normaliser) -> list[Term]:
    stop, spellings = stop_words(normaliser.language), dict[str, list[str]]()
    for text, _ in uses.most_common():
        words = normaliser.key(text).split(" ")
        if kind_of(words[0], stop) == kind_of(words[-1], stop) == Kind.CONTENT:
            spellings.setdefault(" ".join(words), []).append(text)
    terms = [
        Term(
            next((text for text in texts if normaliser.headword(text) == key.lower()), texts[0]),
            key,
            min(sum(uses[text] for text in texts), LARGEST_FREQUENCY),
            PartOfSpeech.NOUN,  # a table does not tell, so it is taken like a list of terms
        )
        for key, texts in spellings.items()
    ]
    return sorted(terms, key=lambda term: (-term.frequency, term.key))
