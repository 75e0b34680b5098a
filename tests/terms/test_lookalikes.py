import pytest

from thesaurus.model.spelling import signs
from thesaurus.terms.lookalikes import lookalike_rows


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        *(("Ca2+ channel", "+"), ("ER-/PR-", "--"), ("(−)-menthol", "-"), ("A*", "*")),
        *(("CO₂", "₂"), ("5’ end", "'"), (".NET", "."), ("10% rule", "%"), ("Rh -", "-")),
        *(("2',3'-dideoxy", ""), ("workers' rights", ""), ("R&D", ""), ("α/β", "")),
        *(("Crohn's disease", ""), ("U.S. Navy", ""), ("Guillain – Barré", ""), ("ASP.NET", "")),
    ],
)
def test_signs_are_told_from_punctuation(label, expected):
    assert signs(label) == expected


def test_everyday_words_count_against_a_label_unless_they_are_its_kin():
    mistaken = ["AIDS", "SADS", "Universe", "heroin"]
    labels = [*mistaken, "DNA", "MI", "infection", "behavior", "tumor", "neoplasm"]
    rows = lookalike_rows(labels, "en")
    found = {text[1:]: others.split()[0] for text, others in rows.items() if text[1:] in labels}
    assert found == {"AIDS": "aids", "SADS": "sad", "Universe": "university", "heroin": "heroine"}


def test_capitals_mean_nothing_in_a_vocabulary_that_is_set_in_them():
    rows = lookalike_rows(["CAR", "AUTOMOBILE", "UNIVERSE"], "en")
    assert {"^CAR", "~CAR", "^UNIVERSE", "~UNIVERSE"} & rows.keys() == {"~UNIVERSE"}


def test_a_script_without_case_has_no_acronyms():
    assert "^מים" not in lookalike_rows(["מים"], "he")
