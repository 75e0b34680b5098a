"""Whatever is written in a format, however it is saved, is what our parser reads back.

The tests of tables, JSON Lines, annotated text and DBpedia are beside those parsers' others.
"""

import csv
import html
import io
import json
import struct
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus.curation.decision_file import read_decisions, write_decisions
from thesaurus.model.decision import TYPES, Decision
from thesaurus_etl.records import Meaning, MeaningLink, Sense, Statement
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.counts import CountTable
from thesaurus_etl.sources.hits.source import HitFile
from thesaurus_etl.sources.pairs import ScoredPairs
from thesaurus_etl.sources.skos.extensions import SKOS
from thesaurus_etl.sources.skos.vocabulary import Skos
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.terms import TermList
from thesaurus_etl.sources.vectors import WordVectors
from thesaurus_etl.sources.wiktionary import Wiktionary
from thesaurus_etl.sources.wordnet import WordNet

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def phrases(alphabet):
    words = st.text(alphabet, max_size=5).map("w{}".format)
    return st.lists(words, min_size=1, max_size=3).map(" ".join)


def some(*parts):
    item = st.tuples(*parts) if len(parts) > 1 else parts[0]
    return st.lists(item, min_size=1, max_size=6)


WORDS = phrases("aZéß星")
TEXTS = phrases("aZéß星,;\"'&<>|#=-")
COUNTS = st.integers(1, 10**9)
# An encoding to write in, the one to name, and a line end.
SAVED = st.tuples(
    st.sampled_from([("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-16", "utf-16")]),
    st.sampled_from(["\n", "\r\n"]),
)
PLAINLY = (("utf-8", "utf-8"), "\n")
# A separator, the header's letter case, a title above it, and whether rows are spaced out.
SHEETS = st.tuples(
    st.sampled_from(",;\t"),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from([[], [["Our list"]]]),
    st.booleans(),
)


def read(source, files, saved=PLAINLY, kind=object, **options):
    (written, named), line_end = saved
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            data = text.replace("\n", line_end).encode(written) if isinstance(text, str) else text
            Path(folder, name).write_bytes(data)
        reading = Reading(Path(folder))
        records = list(source(path=".", encoding=named, **options).records(reading))
    assert reading.rejects.count == 0
    return [record for record in records if isinstance(record, kind)]


def sheet(header, rows, style):
    separator, case, title, spaced = style
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([*title, map(case, header)])
    for row in rows:
        writer.writerows([row, [""] * len(row)] if spaced else [row])
    return {"sheet.csv": out.getvalue()}


@seeded
@given(some(TEXTS), SHEETS, SAVED)
def test_term_lists(terms, style, saved):
    for files in ({"t.txt": "\n".join(terms)}, sheet(["id", "term"], enumerate(terms), style)):
        assert [term.label for term in read(TermList, files, saved)] == terms


@seeded
@given(some(TEXTS, TEXTS, st.integers(-999, 999)), st.sampled_from(".,"), SHEETS, SAVED)
def test_scored_pairs(pairs, mark, style, saved):
    rows = [(a, b, f"{cents / 100:.2f}".replace(".", mark)) for a, b, cents in pairs]
    found = read(ScoredPairs, sheet(["term", "related", "score"], rows, style), saved)
    assert found == [(a, b, cents / 100) for a, b, cents in pairs]


@seeded
@given(some(TEXTS, TEXTS, COUNTS), st.sampled_from(["", ",", ".", " "]), SHEETS, SAVED)
def test_count_tables(counts, mark, style, saved):
    rows = [(term, context, f"{count:,}".replace(",", mark)) for term, context, count in counts]
    assert read(CountTable, sheet(["term", "context", "count"], rows, style), saved) == counts


@seeded
@given(some(TEXTS, TEXTS, COUNTS, COUNTS), SHEETS, SAVED)
def test_hit_counts(hits, style, saved):
    rows = [row for a, b, one, both in hits for row in ((a, "", one), (a, b, both))]
    found = read(HitFile, sheet(["term", "other", "count"], rows, style), saved, size=10**10)
    assert [each[:2] for each in found] == [((a, b) if b else (a,), n) for a, b, n in rows]


@seeded
@given(some(TEXTS, TEXTS), SHEETS, SAVED)
def test_documents_in_a_table(documents, style, saved):
    found = read(Corpus, sheet(["id", "text"], documents, style), saved)
    assert [(each.name, each.text) for each in found] == documents


@seeded
@given(some(TEXTS, some(TEXTS)), SAVED)
def test_wikiextractor_articles(articles, saved):
    text = "".join(
        f'<doc id="1" url="" title="{html.escape(title)}">\n' + "\n".join(lines) + "\n</doc>\n"
        for title, lines in articles
    )
    found = read(Corpus, {"wiki_00": text}, saved)
    assert [(each.name, each.text.split("\n\n")) for each in found] == articles


@seeded
@given(some(TEXTS), SAVED)
def test_html_paragraphs(paragraphs, saved):
    page = "<script>x</script>".join(f"<p>\n<b>{html.escape(text)}</b> </p>" for text in paragraphs)
    [found] = read(Corpus, {"page.html": page}, saved)
    assert found.text.split("\n\n") == paragraphs


@seeded
@given(some(WORDS, st.lists(st.floats(-8, 8, width=32), min_size=3, max_size=3)), SAVED)
def test_word_vectors(vectors, saved):
    header, named = f"{len(vectors)} 3\n", [(w.replace(" ", "_"), v) for w, v in vectors]
    text = "".join(f"{word} {' '.join(map(repr, vector))}\n" for word, vector in named)
    binary = b"".join(f"{word} ".encode() + struct.pack("<3f", *vector) for word, vector in named)
    expected = [(word, rank, vector) for rank, (word, vector) in enumerate(vectors)]
    assert read(WordVectors, {"v.vec": header + text}, saved) == expected
    assert read(WordVectors, {"glove.txt": text}, saved) == expected
    assert read(WordVectors, {"v.bin": header.encode() + binary}) == expected


def princeton(chain):
    """Each meaning is a kind of the one before, here and in `lmf`."""
    data = index = ""
    for number, (word, gloss, count) in enumerate(chain):
        word = word.replace(" ", "_")
        pointers = f"001 @ {number - 1:08} n 0000" if number else "000"
        data += f"{number:08} 03 n 01 {word} 0 {pointers} | {gloss}\n"
        index += f"{word.lower()}%1:03:00:: {number:08} 1 {count}\n"
    others = dict.fromkeys(["data.verb", "data.adj", "data.adv"], "")
    return {"data.noun": data, "index.sense": index, **others}


def lmf(chain):
    entries = synsets = ""
    for number, (word, gloss, count) in enumerate(chain):
        entries += (
            f'<LexicalEntry id="e{number}"><Lemma writtenForm={quoteattr(word)} partOfSpeech="n"/>'
            f'<Sense id="s{number}" synset="m{number}"><Count>{count}</Count></Sense>'
            "</LexicalEntry>\n"
        )
        link = f'<SynsetRelation relType="hypernym" target="m{number - 1}"/>' if number else ""
        synsets += (
            f'<Synset id="m{number}" partOfSpeech="n">'
            f"<Definition>{escape(gloss)}</Definition>{link}</Synset>\n"
        )
    lexicon = f'<Lexicon id="x" language="en">{entries}{synsets}</Lexicon>'
    return {"wordnet.xml": f"<LexicalResource>{lexicon}</LexicalResource>"}


@seeded
@given(some(WORDS, phrases("aé星&<|'"), COUNTS), st.sampled_from([princeton, lmf]), SAVED)
def test_wordnets(chain, write, saved):
    records = read(WordNet, write(chain), saved)
    glosses = {each.id: each.gloss for each in records if isinstance(each, Meaning)}
    senses = [each for each in records if isinstance(each, Sense)]
    assert [(each.word, glosses[each.meaning], each.frequency) for each in senses] == chain
    upward = {(r[0], r[2]) for r in records if isinstance(r, MeaningLink) and r[1] == "hypernym"}
    ids = [each.meaning for each in senses]
    assert upward == set(zip(ids[1:], ids, strict=False))


MARKUP = ["{}", "[[{}]]", "[[x|{}]]", "''{}''", "{{{{l|en|{}}}}}", "{}<ref>x</ref>", "<!--x-->{}"]


@seeded
@given(WORDS, some(some(WORDS, st.sampled_from(MARKUP))))
def test_both_wiktionary_dumps(word, senses):
    glosses = [f"{n} " + " ".join(text for text, _ in parts) for n, parts in enumerate(senses)]
    marked = [" ".join(form.format(text) for text, form in parts) for parts in senses]
    page = "==English==\n===Noun===\n" + "".join(f"# {n} {m}\n" for n, m in enumerate(marked))
    xml = (
        f"<mediawiki><page><title>{word}</title><ns>0</ns>"
        f"<revision><text>{escape(page)}</text></revision></page></mediawiki>"
    )
    listed = [{"glosses": [gloss]} for gloss in glosses]
    entry = json.dumps({"word": word, "lang_code": "en", "pos": "noun", "senses": listed})
    for dump in (xml, entry + "\n"):
        assert [each.gloss for each in read(Wiktionary, {"dump": dump}, kind=Meaning)] == glosses


@seeded
@given(some(TEXTS, st.sampled_from(["en", "en-GB"])), SAVED)
def test_skos_labels(labels, saved):
    turtle = "".join(
        f"<urn:c:{n}> <{SKOS}prefLabel> {json.dumps(label, ensure_ascii=False)}@{tag} .\n"
        for n, (label, tag) in enumerate(labels)
    )
    found = read(Skos, {"v.ttl": turtle}, saved, Statement)
    assert [(each.object, each.language) for each in found] == labels


@seeded
@given(some(st.sampled_from(["", "=", "'=", "-", "@"]), TEXTS, TEXTS, st.sampled_from(TYPES)))
def test_decisions(rows):
    moment = datetime(2020, 1, 2, tzinfo=UTC)
    decisions = [
        Decision("accept", start + term, other, kind, f"{start}{other}\n{term}", moment)
        for start, term, other, kind in rows
    ]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "d.csv")).open("w", encoding="utf-8", newline="") as file:
            write_decisions(file, decisions)
        assert [decision for _, decision in read_decisions(path, "utf-8")] == decisions


def test_a_pasted_term_gets_plain_spaces(tmp_path):
    (tmp_path / "terms.txt").write_text("black\xa0hole\nred  giant\n", "utf-8")
    terms = TermList(path="terms.txt").records(Reading(tmp_path, "en"))
    assert [term.label for term in terms] == ["black hole", "red giant"]
