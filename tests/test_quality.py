"""A build of real text, which no model was trained on: Python's own help topics.

The bars are well below what the shipped models reach, and far above what a broken one does.
"""

from pydoc_data.topics import topics

import pytest

from tests.conftest import new_database
from tests.projects import wordnet_xml, write_documents
from thesaurus import Thesaurus

TERMS = """keyword argument, context manager, abstract base class, traceback, metaclass, descriptor,
    coroutine, iterator, namespace, string literal, tuple, exception, local variable, docstring,
    generator, built-in function, breakpoint, sequence, dictionary, bytecode"""
NOT_TERMS = """use, see, following, example, new, first, way, case, possible, return, note, given,
    same object, following methods, first argument, new object, second, called, however, many"""
SAME = [
    ("abc", "abstract base class"),
    ("docstring", "documentation string"),
    ("class method", "classmethod"),
    ("SyntaxError", "syntax error"),
    ("dictview", "dictionary views"),
    ("class instance", "instance of the class"),
]
DIFFERENT = [
    ("class", "subclass"),
    ("local variable", "global variable"),
    ("mutable sequences", "immutable sequence"),
    ("keyword argument", "positional argument"),
    ("iterator", "iterable"),
    ("uppercase", "lowercase"),
    ("TypeError", "ValueError"),
    ("class method", "static method"),
]
# These stand in for WordNet, whose download takes minutes.
EVERYDAY_SENSES = [
    ("decorator", None, 5, "someone who paints and furnishes rooms"),
    ("string", None, 5, "a thin cord for tying parcels"),
    ("class", None, 5, "students who are taught together"),
]


@pytest.fixture(scope="module")
def manual(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    write_documents(folder / "topics.jsonl", [{"text": text} for text in topics.values()])
    (folder / "wordnet.xml").write_text(wordnet_xml(EVERYDAY_SENSES), "utf-8")
    config = folder / "thesaurus.toml"
    config.write_text(
        '[sources.topics]\nkind = "corpus"\npath = "topics.jsonl"\n'
        '[sources.wordnet]\nkind = "wordnet"\npath = "wordnet.xml"\n'
    )
    with new_database(server), Thesaurus(config) as thesaurus:
        thesaurus.build()
        yield thesaurus


def concept(manual, term):
    rows = manual.sql("SELECT term, concept FROM thesaurus.term")
    return {row["term"]: row["concept"] for row in rows}.get(term)


def published(manual, listed):
    return [term for term in map(str.strip, listed.split(",")) if concept(manual, term)]


def test_the_field_s_terms_are_published_and_other_words_are_not(manual):
    assert len(published(manual, TERMS)) >= 17
    assert len(published(manual, NOT_TERMS)) <= 2
    assert manual.score([("use", "see")])[0] is not None


def test_terms_that_differ_share_no_concept(manual):
    concepts = [[concept(manual, term) for term in pair] for pair in DIFFERENT]
    found = [pair for pair in concepts if all(pair)]
    assert len(found) >= 5
    assert all(first != second for first, second in found)


def test_synonyms_are_published_or_proposed(manual):
    rows = manual.sql(
        "SELECT term, related FROM thesaurus.relation WHERE type = 'synonym'"
        " UNION SELECT term, related FROM thesaurus.proposal"
    )
    pairs = {frozenset(row.values()) for row in rows}
    assert len(pairs & {*map(frozenset, SAME)}) >= 3


def test_a_definition_is_quoted_and_none_is_of_another_field(manual):
    rows = manual.sql("SELECT label, definition FROM thesaurus.concept WHERE definition <> ''")
    defined = {row["label"]: row["definition"] for row in rows}
    assert defined["class definition"].startswith("A class definition is an executable statement")
    for term, _, _, gloss in EVERYDAY_SENSES:
        assert concept(manual, term)
        assert gloss not in defined.values()
