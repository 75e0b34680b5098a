"""Which parts of an export's records are text."""

import json

import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import ParsedWord

CAUSE = "The seal of the pump wore out in winter."


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "jira.csv",
            "Summary,Issue key,Status,Assignee,Project description,Description,Comment,Comment,"
            f"Custom field (Cause)\nLeak,OPS-1,Open,Ann Lee,{CAUSE} No,h2. It drips.,"
            f'"1/May/24 9:00 AM;ann;[~bo]Fixed.",,{CAUSE}\n',
        ),
        (
            "servicenow.csv",
            "number,short_description,state,description,work_notes,u_cause\nINC1,Leak,New,"
            f'It drips.,"2024-05-01 09:00:00 - Ann Lee (Work notes)\nFixed.",{CAUSE}\n',
        ),
        (
            "helpdesk.csv",
            "Ticket ID,Ticket Subject,Job title,Ticket Description,Resolution notes,Cause\n"
            f"1,Leak,Plumber,It drips.,Fixed.,{CAUSE}\n",
        ),
        (
            "github.json",
            lines(
                {
                    "body": "It drips.",
                    "title": "Leak",
                    "state": "open",
                    "comments": [
                        {"author": {"login": "ann"}, "body": b} for b in ("Fixed.", CAUSE)
                    ],
                }
            ),
        ),
        (
            "zendesk.jsonl",
            lines(
                {
                    "subject": "Leak",
                    "description": "It drips.",
                    "description_fr": "le joint de la pompe est usé en hiver",
                    "notes": 3,
                    "comments": [{"body": b, "public": True} for b in ("It drips.", "Fixed.")],
                    "cause": CAUSE,
                }
            ),
        ),
    ],
)
def test_every_prose_field_of_a_ticket_is_read(text_of, name, content):
    assert text_of(name, content) == f"Leak\n\nIt drips.\n\nFixed.\n\n{CAUSE}"


def test_a_named_column_may_be_repeated_many_times(text_of):
    table = "Comment," * 2000 + "Id\n" + "tea," * 2000 + "1\n"
    assert text_of("a.csv", table, text_field="comment").split() == ["tea"] * 2000


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "pubmed.txt",
            "PMID- 7\r\nOWN - NLM\r\nTI  - Green\r\n      tea\r\nAB  - It is \r\n      hot.\r\n"
            "AU  - Lee A\r\nAD  - Tea\r\n      House\r\n\r\nPMID- 8\r\nTI  - Milk\r\n",
        ),
        (
            "a.ris",
            "TY  - JOUR\nT1  - Green tea\nAU  - Lee, A\nN2  - It is\nhot. © 2020 Elsevier\nID  - 7"
            "\nER  - \n\n\ufeffTY  - JOUR\nTI  - Milk\nDO  - 8\nER  -",
        ),
        (
            "savedrecs.txt",
            "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Lee, A\n   Bo, B\n"
            "TI Green\n   tea\nAB It is hot.\nUT 7\nER\n\nPT J\nTI Milk\nUT 8\nER\n\nEF",
        ),
        (
            "savedrecs.txt",
            f"PT\tAU\tTI\tAB\tFX\tUT\nJ\tLee\tGreen tea\tIt is hot.\t{CAUSE}\t7\n"
            "J\tBo\tMilk\t\t\t8",
        ),
        (
            "a.enw",
            "%0 Book\n%T Green tea\n%A Lee\n%X It is hot.\n%M 7\n\n%0 Book\n%T Milk\n%M 8",
        ),
        (
            "abstract-set.txt",
            "1. J Tea. 2020 Mar;4(3):1-9. doi: \n10.1/x.\n\nGreen \ntea\n\n[Article in German]\n\n"
            "Lee A(1), van Bo B.\n\nAuthor information:\n(1)Tea House.\n\nComment in\n    J Tea.\n"
            "\nIt is \nhot.\n\n© 2020 Elsevier Ltd.\n\nDOI: 10.1/x\nPMID: 7 [Indexed for MEDLINE]\n"
            "\nConflict of interest statement: None.\n\n\n2. J Milk. 2021;1:2.\n\nMilk\n\nBo B.\n\n"
            "PMID: 8\n",
        ),
        (
            "scopus.csv",
            "Authors,Title,Source title,Abstract,Funding Text 1,References,EID\n"
            f"Lee A.,Green tea,J Tea,It is hot.,{CAUSE},{CAUSE},7\n"
            "Bo B.,Milk,J Milk,[No abstract available],,,8\n",
        ),
    ],
)
def test_a_citation_gives_its_title_and_abstract(read, name, content):
    found = [document[:2] for document in read({name: content})]
    assert found == [("7", "Green tea\n\nIt is hot."), ("8", "Milk")]


def test_the_headings_of_an_abstract_are_paragraphs(text_of):
    record = "PMID- 7\nAB  - AIMS AND METHODS: Brew. RESULTS: Tea.\n"
    assert text_of("a.nbib", record) == "AIMS AND METHODS\n\nBrew.\n\nRESULTS\n\nTea."


def test_an_export_that_is_cut_short_is_refused(read):
    with pytest.raises(UserError, match="cut short in line 2"):
        read({"a.ris": "TY  - JOUR\nTI  - Gre"})


@pytest.mark.parametrize("empty", [None, "", " "])
def test_an_empty_text_does_not_hide_the_abstract(text_of, empty):
    assert text_of("a.jsonl", lines({"text": empty, "abstract": "Tea"})) == "Tea"


@pytest.mark.parametrize("options", [{}, {"text_field": "text"}])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\nb,\na,Tea\n"),
        ("a.jsonl", lines({"id": "a", "text": "Tea"}, {"id": "b", "text": None})),
    ],
)
def test_a_record_without_text_is_counted_and_named(text_of, reading, name, content, options):
    assert text_of(name, content, **options) == "Tea"
    assert reading.rejects.count == 1
    assert reading.rejects.examples[0].endswith(f"{name}, line 2: the record 'b' has no text")


@pytest.mark.parametrize("named", ["body", ("title", "body")])
def test_a_file_whose_records_mostly_lack_the_named_field_is_refused(read, named):
    content = lines({"title": "A", "body": "B"}, *[{"title": "C", "content": "D"}] * 3)
    with pytest.raises(UserError, match=r"3 of 4 records have no field `body`.*body, content"):
        read({"a.jsonl": content}, text_field=named)


def test_one_of_several_named_fields_may_be_rare(read, reading):
    content = lines({"body": "A", "reply": "B"}, {"body": "C"}, {"body": "D"})
    documents = read({"a.jsonl": content}, text_field=("body", "reply"))
    assert ([each.text for each in documents], reading.rejects.count) == (["A\n\nB", "C", "D"], 0)


@pytest.mark.parametrize(
    "content",
    [
        '<doc id="1" url="u" title="R">\nR&amp;D &lt; 5&lt;br&gt;\n</doc>\n',
        '<doc id="1" url="u" title="R">\nR&D < 5\n</doc>\n',
        lines({"id": "1", "revid": "2", "text": "R&amp;D &lt; 5"}),
    ],
)
def test_each_version_of_wikiextractor(text_of, content):
    assert text_of("wiki_00", content) == "R&D < 5"


@pytest.mark.parametrize("row", ["{0}\t{2}\t{1}", "{0}\t{2}\t{1}-x\t{0}", "{0}\t{1}\t{2}"])
def test_a_vertical_file_has_its_tag_before_or_after_its_lemma(read, row):
    words = [("Cats", "cat", "NNS"), ("were", "be", "VBD"), (".", ".", "SENT")]
    first, second, stop = (row.format(*word) for word in words)
    content = f'<doc id="a">\n<s>\n{first}\n{second}\n<g/>\n{stop}\n</s>\n</doc>\n'
    parsed = [ParsedWord(*word, 0, "") for word in words]
    assert read({"a.vert": content}) == [("a", "Cats were.", [parsed])]
