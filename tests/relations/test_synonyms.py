import pytest

from thesaurus.model.designations import differ_in_number_or_sign
from thesaurus.relations.synonyms.wording import NO_CLIPPING, Wording


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("type 1 diabetes", "type 2 diabetes"),
        ("type I error", "type II error"),
        ("hepatitis A", "hepatitis B"),
        ("hepatitis", "hepatitis B"),
        ("HER2+", "HER2-"),
        ("C", "C++"),
        ("Na", "Na+"),
        ("IPv4", "IPv6"),
        ("IL-1 receptor", "interleukin 2 receptor"),
        ("UTF-8", "UTF-16"),
        ("base", "base64"),
    ],
)
def test_members_of_a_series_are_told_apart(first, second):
    assert differ_in_number_or_sign(first, second)
    assert differ_in_number_or_sign(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("type II diabetes", "type 2 diabetes"),
        ("diabetes type 2", "type 2 diabetes"),
        ("IL-2", "interleukin 2"),
        ("M31", "Andromeda galaxy"),
        ("2D", "two-dimensional"),
        ("X-ray", "xray"),
        ("e-mail", "email"),
        ("Alzheimer's disease", "Alzheimer disease"),
        ("B12 vitamins", "vitamin B12"),
        ("K", "potassium"),
    ],
)
def test_other_names_are_not(first, second):
    assert not differ_in_number_or_sign(first, second)


def test_clippings_cost_less_the_closer_they_keep_to_the_beginnings_of_words():
    cost = Wording("en").clipping
    assert cost("fd", "file descriptor") == cost("regex", "regular expression") == 0
    assert cost("dict", "dictionary") == cost("poc", "proof of concept") == 0
    assert 0 < cost("stdlib", "standard library") < cost("fd", "file system descriptor")
    assert cost("df", "file descriptor") == cost("dictionary", "dictionary") == NO_CLIPPING
