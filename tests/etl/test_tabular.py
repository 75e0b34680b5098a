import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.numerals import decimal_mark, parse_number
from thesaurus_etl.io.tabular import Column, Table
from thesaurus_etl.sources.source import Rejects

COLUMNS = [Column(("term", "word 1")), Column(("related",)), Column(("score",), optional=True)]


@pytest.fixture
def table(tmp_path):
    def make(text, columns=COLUMNS, **options):
        (tmp_path / "t.csv").write_bytes(text.encode())
        return Table(tmp_path / "t.csv", columns, **{"headerless": True} | options)

    return make


def numbers(table, **options):
    return [table.number(cells[2], line, **options) for line, cells in table]


@pytest.mark.parametrize(
    "text",
    [
        "term,related,score\nhot dog,bun,3.5\ncat,pet,1\n",
        "hot dog,bun,3.5\ncat,pet,1",
        "\ufeffhot dog;bun;3,5\r\n;;\r\ncat;pet;1\r\n",
        "sep=|\nhot dog|bun|3.5\ncat|pet|1\n",
        "My pairs, rated\n\nSCORE ; Note;Related;Word_1\n3,5;x, y;bun; hot dog \n1;;pet;cat\n",
        "# From a survey\n# Word 1\tRelated\tScore\nhot dog\tbun\t3.5\ncat\tpet\t1\n",
        "My pairs\n# rated, twice\nhot dog\tbun\t3.5\ncat\tpet\t1\n",
        '"term", "related", "score",\n"hot dog" , "bun", "3,5",\ncat,pet,1,\n',
        'term related score\n"hot dog" bun 3.5\ncat   pet 1\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(table, text):
    read = table(text)
    assert [cells[:2] for _, cells in read] == [["hot dog", "bun"], ["cat", "pet"]]
    assert numbers(read) == [3.5, 1]


def test_rows_know_their_first_line(table):
    rows = table('term,related\n\n"a\nb",c\nd,e\n')
    assert list(rows) == [(3, ["a\nb", "c", ""]), (5, ["d", "e", ""])]


def test_stray_quotes_in_tsv_are_text(table):
    rows = table('a\tb\t1\n"\tof\t2\n"\tthe\t3\n"\t"\t4\n"Big" data\t5" disk\t5\n')
    assert [cells[:2] for _, cells in rows][1:] == [
        ['"', "of"],
        ['"', "the"],
        ['"', '"'],
        ['"Big" data', '5" disk'],
    ]


def test_data_that_looks_like_a_header_is_data(table):
    assert len(list(table("a;b;x\nc;d;x\ne;f;x\nterm;related;x\n"))) == 4


@pytest.mark.parametrize("text", ['term\na, b\n"c\nd"\n', 'term;;\na, b;;\n"c\nd";;\n'])
def test_a_single_column(table, text):
    assert [cells for _, cells in table(text, COLUMNS[:1])] == [["a, b"], ["c\nd"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("term,related,score\na,b,3,5\n", "line 2: more than 3 cells"),
        ("a,b,3,5\nc,d,1,5\n", "needs a header"),
        ("related,score\na,1\n", "`term`, `related`. Its columns are: related, score"),
        ("term,related\na,\n", "line 2: the `related` is missing"),
        ('term,related\na,"b\nc,d\n', "line 2: a quoted cell is not closed"),
        ("a\tb\t1,234\n", "line 1: '1,234' may have a decimal or a thousands mark"),
        ("a;b;7\na;b;1.234\n", "line 2: '1.234' may have"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(table, text, message):
    with pytest.raises(UserError, match=message):
        numbers(table(text))


def test_malformed_rows_are_counted_unless_most_are(table):
    rejects = Rejects()
    assert len(list(table("a,b\nc\nd,e\n", rejects=rejects))) == 2
    assert rejects.examples[0].endswith("line 2: the `related` is missing")
    with pytest.raises(UserError, match="2 of 3 lines"):
        list(table("term,related\nc\nd\ne,f\n", rejects=Rejects()))


@pytest.mark.parametrize(
    ("cells", "whole", "expected"),
    [
        (["1,234", "0,5"], False, [1.234, 0.5]),
        (["1,234", "0.5"], False, [1234, 0.5]),
        (["1.234", "1.234.567"], False, [1234, 1234567]),
        (["1.234", "2"], False, [1.234, 2]),
        (["1.234", "12"], True, [1234, 12]),
        (["1.234E+03", "1,5e3", "1 234", "1'234.5"], True, [1234, 1500, 1234, 1234.5]),
        (["−.5", "1e999", "nan", "1,2,3", "-", "1_0"], False, [-0.5, *[None] * 5]),
    ],
)
def test_numbers(table, cells, whole, expected):
    assert numbers(table("".join(f"a\tb\t{cell}\n" for cell in cells)), whole=whole) == expected


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_number_in_any_country(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_number(text, decimal_mark(text)) == cents / 100


cell = st.text('ab é,;|"\n#', min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.lists(cell, min_size=3, max_size=3), max_size=5), st.sampled_from(",;|\t"))
def test_whatever_a_csv_writer_wrote_comes_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["term", "related", "score"], *rows])
    assert [cells for _, cells in Table(path, COLUMNS)] == rows
