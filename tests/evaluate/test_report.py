import re
from html.parser import HTMLParser

import numpy as np
import pytest

from thesaurus.evaluate.report import render_report, table, write_report
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus_etl.errors import UserError

ODD_NAMES = ["<script>a</script>", r"$\oops{$", '_"&amp;', "語彙"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        if data.strip():
            self.texts.append((self.lasttag, data.strip()))

    def within(self, *tags):
        return [text for tag, text in self.texts if tag in tags]


def render(names, families=1):
    gold = TypedPairs(
        "<b>gold", [(t, "x") for t in "abcd" for _ in range(6)], ["<i>$x$", "hyper", "random"] * 8
    )
    rng = np.random.default_rng(0)
    scores = {name: rng.random(24) for name in names}
    family_of = {name: f"family {number % families}" for number, name in enumerate(names)}
    return render_report({gold: scores}, family_of)


@pytest.mark.filterwarnings("error")
def test_names_stay_text_and_nothing_is_loaded():
    page = Page(render(ODD_NAMES))
    assert {*ODD_NAMES, "<i>$x$"} <= set(page.within("text"))
    assert {*ODD_NAMES, "<b>gold"} <= set(page.within("th"))
    assert not {"script", "link", "img", "image"} & set(page.tags)
    assert all(value[0] == "#" for name, value in page.attributes if name.endswith("href"))


def test_the_page_is_the_same_every_time():
    assert render(ODD_NAMES) == render(ODD_NAMES)


def test_many_curves_are_split_by_family():
    captions = Page(render([f"m{number}" for number in range(8)], families=2)).within("figcaption")
    assert captions[:3] == ["Best of each family", "family 0", "family 1"]


def test_one_measure_is_compared_with_nothing():
    page = Page(render(["only"]))
    assert page.tags.count("svg") == 2
    assert "Similar measures" not in page.within("h2")
    assert "All measures" not in page.within("th")


def test_the_best_of_each_family_and_of_all_are_marked():
    values = {"a": 0.5, "b": 0.5001, "c": 0.9, "d": None}
    figures = {"gold": {name: {"p10": value} for name, value in values.items()}}
    rows = table(figures, {"p10": "P(10)"}, {"one": ["a", "b"], "two": ["c", "d"]}).rows
    assert [name for name, [cell] in rows.items() if cell.best_of_family] == ["a", "b", "c"]
    assert [name for name, [cell] in rows.items() if cell.best] == ["c"]


def test_the_default_is_the_built_measures_and_the_published_fusion(tiny, gold, tmp_path):
    write_report(tiny, tmp_path / "out.html", [gold.rated, gold.entries])
    page = Page((tmp_path / "out.html").read_text("utf-8"))
    assert [measure for measure, _ in tiny.asked] == ["backwards", None]
    assert page.within("h2") == ["Human judgements", "Published entries"]
    assert {"-1.000", "1.000", "0.200"} <= set(page.within("td"))


@pytest.mark.filterwarnings("error")
def test_measures_that_know_nothing_or_find_nothing_leave_no_nan(tiny, gold, tmp_path):
    write_report(tiny, tmp_path / "out.html", [gold.rated, gold.typed], all_measures=True)
    html = (tmp_path / "out.html").read_text("utf-8")
    assert not re.search(r"\b(nan|inf|None)\b", html)
    assert Page(html).within("figcaption") == ["backwards", "published"]


def test_a_gold_file_is_not_mistaken_for_the_page(tiny, gold):
    before = gold.rated.read_text()
    with pytest.raises(UserError, match=r"ends in \.html"):
        write_report(tiny, gold.rated, [gold.typed])
    assert gold.rated.read_text() == before


def test_a_page_that_cannot_be_written_leaves_nothing_behind(tiny, gold, tmp_path):
    (tmp_path / "folder.html").mkdir()
    before = set(tmp_path.iterdir())
    for name in ("folder.html", "missing/out.html"):
        with pytest.raises(UserError, match="Cannot write"):
            write_report(tiny, tmp_path / name, [gold.rated])
    assert set(tmp_path.iterdir()) == before
