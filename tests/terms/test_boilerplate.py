from tests.corpora import TextCorpus, ranker, write_texts
from thesaurus.config import Vocabulary
from thesaurus.terms.choice import choose_terms

TEXTS = write_texts(
    ["We compare the {thing} of the {thing} with the {thing}.", "The {thing} is in the {thing}."],
    thing="pump, valve, seal, pipe, tank, filter, library, bulletin",
)


def frequencies(texts):
    terms = choose_terms(TextCorpus(texts), Vocabulary(), ranker()).vocabulary
    return {term.label: term.frequency for term in terms}


def test_paragraphs_that_differ_only_in_numbers_count_once():
    pages = [
        f"Harbour bulletin {n}\n\n{text}\n\nFrom the library, page {n} of {2 * n}"
        for n, text in enumerate(TEXTS)
    ]
    plain = frequencies(TEXTS)
    once = {word: plain[word] + 1 for word in ("library", "bulletin")}
    assert frequencies(pages) == plain | once


def test_documents_that_differ_only_in_numbers_all_count():
    readings = [f"The pump ran for {n} hours." for n in range(50)]
    assert frequencies(TEXTS + readings)["pump"] == frequencies(TEXTS)["pump"] + 50
