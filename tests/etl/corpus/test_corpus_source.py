import gzip
import json
import random
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import MAX_LINE
from thesaurus_etl.records import Document, ParsedWord
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading


def test_a_folder_gives_its_documents_and_reports_the_rest(read, reading):
    files = {
        "a/b.TXT.gz": gzip.compress(b"\xef\xbb\xbfOne\r\ntwo"),
        "minutes.2024": "Three",
        "empty.txt": " \n",
        "logo.png": b"\x89PNG",
        "program": b"\x7fELF\0\0",
        "package.json": '{"name": "x"}',
        "~$open.docx": "x",
    }
    assert read(files) == [Document("a/b.TXT.gz", "One\ntwo"), Document("minutes.2024", "Three")]
    assert reading.rejects.skipped == 4
    assert "logo.png is not in a known document format" in reading.rejects.skipped_examples[0]


def test_format_and_encoding_can_be_named(read):
    files = {"a.dat": b"caf\xe9", "b.dat": b"\0\0"}
    assert read(files, format="text", encoding="latin-1") == [Document("a.dat", "café")]


@pytest.mark.parametrize("ending", ["\n\n", "\n", ". "])
def test_a_long_text_is_cut_at_breaks_that_survive_an_edit(read, ending):
    generator = random.Random(0)
    text = "".join(generator.randbytes(200).hex() + ending for _ in range(20_000))
    parts = read({"a.txt": text})
    assert [part.name for part in parts[:2]] == ["a.txt", "a.txt#2"]
    assert "".join(part.text for part in parts) == text
    assert all(part.text.endswith(ending) and len(part.text) < 2_000_000 for part in parts)
    edited = read({"a.txt": "A new opening. " * 100 + text})
    assert len({part.text for part in edited} - {part.text for part in parts}) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.jsonl", '{"_id": 7, "title": "Tea", "text": "Hot, wet."}\n\n'),
        ("wiki_00", '{"id": "7", "url": "u", "title": "Tea", "text": "Hot, wet."}\n'),
        ("d.json", '[\n{"ID": 7, "Text": ["Tea", "Hot, wet."], "title": null}\n]'),
        ("d.json", '{\n"id": 7, "title": "Tea",\n"body": "Hot, wet."}'),
        ("d.json", '{"id": 7, "title": "Tea", "text": "Hot, wet."}\n{"id": 8, "text": ""}'),
        ("d.csv", "Export\r\nText;Id;Title\r\nHot, wet.;7;Tea\r\n;8;\r\n"),
        ("d.tsv", 'id\ttext\n7\t"Tea\n\nHot, wet."\n'),
        ("wiki_00", '<doc id="1" url="u" title="7">\nTea\n\nHot, wet.\n\n</doc>\n'),
    ],
)
def test_records_in_every_format(read, name, content):
    assert read({name: content}) == [Document("7", "Tea\n\nHot, wet.")]


@pytest.mark.parametrize(
    "files",
    [{"d.csv": "Key,Q,A,text\nk,Why?,So.,x"}, {"d.jsonl": '{"Key":"k","A":"So.","Q":"Why?"}'}],
)
def test_fields_can_be_named(read, files):
    assert read(files, id_field="key", text_field=("q", "a")) == [Document("k", "Why?\n\nSo.")]
    with pytest.raises(UserError, match=r"`answer`.*Key, "):
        read(files, text_field="answer")


def test_a_malformed_line_is_reported_with_its_place(read, reading):
    documents = read({"d.jsonl": '{"title": "a"}\n{"text": \n{"text": "b"}\n'})
    assert documents == [Document("d.jsonl:1", "a"), Document("d.jsonl:3", "b")]
    assert reading.rejects.count == 1
    assert "d.jsonl, line 2: " in reading.rejects.examples[0]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text().filter(str.strip), min_size=1), st.booleans())
def test_any_text_survives_json_lines(tmp_path_factory, texts, escaped):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_bytes(
        "\n".join(json.dumps({"text": t}, ensure_ascii=escaped) for t in texts).encode()
    )
    assert [d.text for d in Corpus(path=path.name).records(Reading(path.parent))] == texts


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"caf\xe9", "a.txt is not utf-8 text.*`encoding`"),
        ("a.txt.gz", gzip.compress(b"some text", mtime=0)[:-9], "cut short"),
        ("a.dat", "text", "set `format`"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "cut short in line 2"),
        ("a.jsonl", 'a\nb\n{"text": "c"}\n', "2 of 3 lines"),
        ("a.jsonl", '{"q": 1, "a": 2}', "Set `text_field` to one of its fields: q, a"),
        ("a.json", '[{"text": "a"},', "not valid JSON"),
        ("a.json", "[1, 2]", "not an array of JSON objects"),
        ("wiki_00", '<doc id="1" title="A">\nText\n', "cut short in line 2"),
        ("a.conllu", "Just some\nprose\n", "does not look like CoNLL-U"),
        ("a.vert", '<text id="a">\n<s>\nTea\ttea\tNN\n', "cut short in line 3"),
        ("a.pdf", "%PDF-1.4 and no more", "damaged"),
        ("a.docx", "not a zip", "damaged"),
        ("a.html", "<script>x</script>", "has no text"),
    ],
)
def test_unreadable_files_fail(read, name, content, message):
    with pytest.raises(UserError, match=message):
        read({name: content})


def test_a_line_past_the_limit_is_refused(read):
    with pytest.raises(UserError, match="line 1 is longer than the limit"):
        read({"a.jsonl": b"x" * (MAX_LINE + 1)})


CONLLU = """# newdoc id = one
1-2 don't _ _ _ _ _ _ _ _
1 do do AUX _ _ 3 aux _ _
2 n't not PART _ _ 3 advmod _ _
3 go _ _ VB _ 0 root _ SpaceAfter=No
3.1 went go VERB _ _ _ _ _ _
4 ! ! PUNCT _ _ 3 punct _ _

# newpar
1 Stay stay VERB _ _ _ _ _ _

# newdoc
1 broken
2 Tea tea NOUN _ _ 1 obj _ _
"""


def test_conllu(read, reading):
    lines = [x if x.startswith("#") else x.replace(" ", "\t") for x in CONLLU.splitlines(True)]
    first, second = read({"treebank": "".join(lines)})
    assert first[:2] == ("one", "don't go!\n\nStay")
    assert first.sentences == [
        [
            ParsedWord("do", "do", "AUX", 3, "aux"),
            ParsedWord("n't", "not", "PART", 3, "advmod"),
            ParsedWord("go", "go", "VB", 0, "root"),
            ParsedWord("!", "!", "PUNCT", 3, "punct"),
        ],
        [ParsedWord("Stay", "stay", "VERB", 0, "")],
    ]
    assert second == ("treebank:12", "Tea", [[ParsedWord("Tea", "tea", "NOUN", 0, "")]])
    assert "line 13" in reading.rejects.examples[0]


def test_vertical(read):
    content = (
        '<text id="a&amp;b">\n<s>\nCats\tcat\tNNS\t1\t2\tSBJ\npurr\tpurr\tVVP\t2\t0\tROOT\n</s>\n'
        '</text>\n<text id="c">\n<s>\n<\t<unknown>\tSYM\n</s>\n</text>\n'
    )
    parsed = [
        ParsedWord("Cats", "cat", "NNS", 2, "SBJ"),
        ParsedWord("purr", "purr", "VVP", 0, "ROOT"),
    ]
    assert read({"ukwac1.xml": content}) == [
        ("a&b", "Cats purr", [parsed]),
        ("c", "<", [[ParsedWord("<", "<", "SYM", 0, "")]]),
    ]


def test_sentences_without_document_marks_are_cut_into_parts(read):
    parts = read({"a.vert": ("<s>\n" + "a\ta\tDT\n" * 100 + "</s>\n") * 250})
    assert [(p.name, len(p.sentences)) for p in parts] == [("a.vert", 200), ("a.vert#2", 50)]


word = st.text("ab#<>é_", min_size=1, max_size=4)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(word, min_size=1, max_size=4), min_size=1, max_size=4), st.booleans())
def test_any_sentences_survive_annotation(tmp_path_factory, sentences, vertical):
    path = tmp_path_factory.getbasetemp() / ("any.vert" if vertical else "any.conllu")
    row = "{1}\tx\tX\n" if vertical else "{0}\t{1}\tx\tX\t_\t_\t0\troot\t_\t_\n"
    blocks = ("".join(row.format(*w) for w in enumerate(words, 1)) for words in sentences)
    path.write_bytes("\n".join(blocks).encode())
    (document,) = Corpus(path=path.name).records(Reading(path.parent))
    assert [[w.form for w in words] for words in document.sentences] == sentences


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<style>p{}</style><nav>Home</nav><h1>Tea</h1>Hot &amp;\n <b>w</b>et<br>leaves"
            "<table><tr><td>a<td>b</table><script>x</script>",
        ),
        ("a.md", "---\ntags: x\n---\n# Tea\n[Hot](u) & *wet*\\\nleaves\n\n|a|b|\n|-|-|\n"),
    ],
)
def test_markup_is_dropped_and_blocks_are_paragraphs(read, name, content):
    assert read({name: content}) == [Document(name, "Tea\n\nHot & wet\nleaves\n\na\n\nb")]


def test_docx(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr(
            "word/document.xml",
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            "<w:body><w:p><w:r><w:t>Te</w:t></w:r><w:r><w:t>a</w:t></w:r></w:p><w:tbl><w:tr><w:tc>"
            "<w:p><w:r><w:t>Hot</w:t><w:br/><w:t>leaves</w:t></w:r></w:p>"
            "</w:tc></w:tr></w:tbl></w:body></w:document>",
        )
    assert read({}) == [Document("a.docx", "Tea\n\nHot\nleaves")]


def test_a_missing_extra_names_its_command(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "mammoth", None)
    with pytest.raises(UserError, match=r"`documents` extra.* install "):
        read({"a.docx": "x"})
