import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.terms import TermList


def labels(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return [t.label for t in TermList(path=name, encoding=encoding).records(Reading(folder))]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("t.txt", "\ufeffCafé \r\n\r\nLoans, term\r\n", "utf-8"),
        ("t.txt", "Term\nCafé\nLoans, term\n", "utf-8"),
        ("t.txt", "id\tTerm\n1\tCafé\n2\tLoans, term\n", "utf-16"),
        ("t.csv", 'Café\n"Loans, term"\n', "utf-8"),
        ("t.csv", "Our list;\nNote;TERM\nx;Café\n;Loans, term\n", "cp1252"),
    ],
)
def test_terms_come_as_typed(tmp_path, name, text, encoding):
    assert labels(tmp_path, name, text, encoding) == ["Café", "Loans, term"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.txt", "\n", "lists no terms"),
        ("t.txt", "a\n" + "b " * 300, "line 2 is not a term"),
        ("t.csv", "id,name\n1,a\n", "names `term`. Its columns are: id, name"),
        ("t.ods", "PK", "Save the sheet as CSV"),
        ("t.xlsx", "PK", "not a readable workbook"),
    ],
)
def test_mistakes(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        labels(tmp_path, name, text)
