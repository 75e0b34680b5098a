"""Sheets go out and come back as Excel workbooks."""

from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from tests.keeping import stated
from thesaurus import UserError
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.terms import TermList


def test_a_sheet_of_proposals_is_marked_and_imported(kept, tmp_path):
    file = tmp_path / "review.xlsx"
    assert kept.export("proposals", file).written > 2
    workbook = load_workbook(file)
    rows = [row for row in workbook.active.iter_rows() if row[1].value == "puppy"]
    rows[0][0].value, rows[0][4].value = " Accept", 'A "young" dog,\nsurely'
    workbook.active.insert_rows(1, 2)
    workbook.active["A1"] = "To review by Friday"
    workbook.save(file)
    with pytest.raises(UserError, match="marks that are not imported"):
        kept.export("proposals", file)
    assert kept.import_decisions(file) == 1
    assert stated(kept, "puppy") == {"Dogs": "accepted broader"}
    assert kept.decisions()[0].note == 'A "young" dog,\nsurely'


def test_decisions_come_back_whole_and_hold_no_formula(kept, tmp_path):
    made = [kept.add("=1+1", "Dogs", "broader", note="007")]
    kept.export_decisions(file := tmp_path / "decided.XLSX")
    cells = [cell for row in load_workbook(file).active.iter_rows() for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"} and "=1+1" in {c.value for c in cells}
    kept.undo("=1+1", "Dogs")
    kept.import_decisions(file)
    assert kept.decisions() == made


@pytest.mark.parametrize("above", [[], [["Our list"], [], ["TERM", "Note"]]])
def test_a_term_list_may_be_a_workbook(tmp_path, above):
    def labels():
        workbook.save(tmp_path / "t.xlsx")
        return [each.label for each in TermList(path="t.xlsx").records(Reading(tmp_path))]

    workbook = Workbook()
    for row in [*above, ["Café"], [None], ["Loans, term"], [1984]]:
        workbook.active.append(row)
    notes = workbook.create_sheet("Notes")
    assert labels() == ["Café", "Loans, term", "1984"]
    notes.append(["More"])
    with pytest.raises(UserError, match="several sheets: Sheet, Notes"):
        labels()
    notes.sheet_state = "hidden"
    assert len(labels()) == 3
    with ZipFile(tmp_path / "t.xlsx", "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(20_000_000))
    with pytest.raises(UserError, match="200 times its size"):
        [*TermList(path="t.xlsx").records(Reading(tmp_path))]
