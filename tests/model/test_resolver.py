"""One table of spellings, for the resolver, SQL's `find` and the commands that take a term."""

import random

import pytest
from sqlalchemy import select

from tests.conftest import new_database
from tests.projects import write_project
from tests.published import column
from tests.spellings import ANSWERS, SPELLINGS
from thesaurus import Thesaurus, UnknownTermError
from thesaurus.model.resolver import Resolver
from thesaurus.publish.edition import stored_spellings
from thesaurus.store import tables
from thesaurus.store.database import connect

SCORES = {term: float(number) for number, term in enumerate(SPELLINGS, 1)}
SOURCES = {
    "listed": 'vocabulary.terms = "terms.txt"',
    "base": 'sources.base = {kind = "skos", path = "base.nt"}',
}


@pytest.fixture(scope="module", params=SOURCES)
def thesaurus(request, server, tmp_path_factory):
    """The table's terms, from a list or a base vocabulary. Each has its own score with "dog"."""
    folder, labels = tmp_path_factory.mktemp("spellings"), [*SPELLINGS, "dog", "cat"]
    preferred = "<http://www.w3.org/2004/02/skos/core#prefLabel>"
    files = {
        "terms.txt": labels,
        "base.nt": [f'<urn:x:{n}> {preferred} "{label}" .' for n, label in enumerate(labels)],
        "mine.csv": ["term,related,score", *(f"{term},dog,{n}" for term, n in SCORES.items())],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    mine = 'sources.mine = {kind = "pairs", path = "mine.csv"}'
    config = write_project(folder, f'profile = "corpus-only"\n{mine}\n{SOURCES[request.param]}')
    with new_database(server), Thesaurus(config) as opened:
        opened.build()
        yield opened


def by_python(thesaurus, texts):
    with connect(thesaurus.project) as engine, engine.connect() as connection:
        terms = connection.execute(select(*tables.term.c["label", "key", "frequency"])).all()
        resolver = Resolver(*zip(*terms, strict=True), stored_spellings(connection, 1))
    return [None if row is None else resolver.labels[row] for row in map(resolver.find, texts)]


def by_sql(thesaurus, texts):
    query = "SELECT thesaurus.find(text) FROM unnest(%(texts)s::text[]) AS text"
    return column(thesaurus, query, texts=texts)


def or_none(find, texts):
    for text in texts:
        try:
            yield find(text)
        except UnknownTermError:
            yield None


def by_similar(thesaurus, texts):
    return or_none(lambda text: thesaurus.similar(text).term, texts)


def by_decide(thesaurus, texts):
    with thesaurus.editing() as editor:
        return [*or_none(lambda text: editor.undo(editor.keep(text).term).term, texts)]


def by_score(thesaurus, texts):
    terms = {score: term for term, score in SCORES.items()}
    return map(terms.get, thesaurus.score([(text, "dog") for text in texts], "mine"))


def by_explain(thesaurus, texts):
    terms = (thesaurus.explain(text, "dog").term for text in texts)
    return [term if term in SPELLINGS else None for term in terms]


@pytest.mark.parametrize("find", [by_python, by_sql, by_similar, by_decide, by_score, by_explain])
def test_each_spelling_names_its_term(thesaurus, find):
    assert dict(zip(ANSWERS, find(thesaurus, [*ANSWERS]), strict=True)) == ANSWERS


def test_python_and_sql_agree_on_mangled_spellings(thesaurus):
    generator = random.Random(0)
    pieces = [*"s  -.'’+−()é\xa0\xad", "es", " (planet)", " (gas)", "A "]
    changes = [str.upper, str.lower, str.title, str.swapcase, lambda text: text[:-1]]

    def mangled(text):
        for _ in range(generator.randint(1, 3)):
            at = generator.choice([0, len(text), generator.randint(0, len(text))])
            longer = text[:at] + generator.choice(pieces) + text[at:]
            text = longer if generator.random() < 0.5 else generator.choice(changes)(text)
        return text

    texts = [mangled(text) for text in generator.choices([*ANSWERS], k=4000)]
    found = dict(zip(texts, by_python(thesaurus, texts), strict=True))
    assert found == dict(zip(texts, by_sql(thesaurus, texts), strict=True))
    assert {*found.values()} >= {*SPELLINGS, None}


@pytest.mark.parametrize("text", ["us", "Us", "he'll"])
def test_a_function_word_is_added_as_a_term_of_its_own(thesaurus, text):
    thesaurus.add(text, "dog", "broader")
    entry = thesaurus.similar(text)
    thesaurus.undo(text, "dog")
    assert (entry.term, [each.related for each in entry.relations]) == (text, ["dog"])


@pytest.mark.parametrize(
    ("label", "key", "expected"),
    [
        ("Aids", "aid", "aid"),
        ("darkmatter", "darkmatter", "dark matter"),
        ("DARK MATTER", "DARK MATTER", None),
        ("aids", "aids", "aid"),
        ("us", "us", None),
    ],
)
def test_a_stored_term_is_followed_through_a_new_spelling(label, key, expected):
    labels = ["AIDS", "aid", "US", "dark matter"]
    row = Resolver(labels, labels, [4, 3, 2, 1], {"aids": "aid", "us": "us"}).successor(label, key)
    assert (None if row is None else labels[row]) == expected
