import html
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.corpus.embedded import field_text
from thesaurus_etl.sources.corpus.markup import Prose
from thesaurus_etl.sources.corpus.tags import MAX_DEPTH, mended


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ('<p>A <a href="u" rel="noopener">control <b>panel</b></a></p>', "A control panel"),
        ("<ul><li>tea<li>milk</ul>one<br>two", "tea\n\nmilk\n\none\ntwo"),
        ("<td>tea</td><td>milk</td>", "tea milk"),
        ('<b title="a<b">The</b> <p> tag <a href="http://cut', "The <p> tag"),
        ('<i id=">cue</i> and <i id="">ball</i>', '<i id=">cue and ball'),
        ("First.<p>Second.", "First.\n\nSecond."),
        ("CO<sub>2</sub>, CO<inf>2</inf>\n\n10<sup>4</sup> m<sup>2</sup>", "CO2, CO2\n\n10^4 m2"),
        (
            "<jats:title>On <jats:italic>E. coli</jats:italic></jats:title><jats:p>It.</jats:p>",
            "On E. coli\n\nIt.",
        ),
        ("<town>Bath</town><river>Avon</river>", "Bath Avon"),
        ("<![CDATA[<p>Tea &amp; cake</p>]]>", "Tea & cake"),
        ("AT&amp;T, caf&eacute;, it&#39;s, R&amp;amp;D", "AT&T, café, it's, R&D"),
        ("&lt;p&gt;Tea &amp;amp; cake&lt;/p&gt;", "Tea & cake"),
        ("<p>p < 0.05, a<b and c>d, List<String></p>", "p < 0.05, a<b and c>d, List<String>"),
        ("<p>Add <script> first</p><p>at ?a&copy=1</p>", "Add <script> first\n\nat ?a&copy=1"),
        ("<style>p{}</style>Tea<!-- no --><pre><code>x</code></pre>", "Tea"),
        ("Run\n```sh\nls -l\n```\nit", "Run\n\n\n\nit"),
        ("Run {code:java}int x;{code} it", "Run \n\n it"),
    ],
)
def test_markup_in_a_field_neither_joins_words_nor_becomes_them(field, text):
    assert field_text(field, Prose()) == text


@pytest.mark.parametrize(
    "text",
    [
        "p < 0.05 and x > 3, if a<b and n=3 or c>d, or i<n then j>0",
        "A List<String> or a Map<K, V>, and <stdio.h>, from Jo <jo@example.org>",
        r"For $2<p>3$, $0<s><1$ and $a & b$, \text{code} is not \text{code}",
        "The <title> element and the <script> tag, <!-- and R&D; or Q&A",
        "Heading\n~~~~~~~\n\nProse  with `code`.\n\nAnother\n~~~~~~~\n",
        "Copyright law protects authors. Copyright 1976 reforms changed the term.",
        "The © sign is optional. © is not needed in most countries.",
        "Published by Penguin in 1960, it was banned. (c) 2010 levels were higher.",
        'Old books say "all rights reserved". All rights reserved by a state are listed here.',
        "It changed. Copyright Act 1976. Marks such as © 2020 Acme show who owns it, as does ©.",
        "We compare (a) Paris in 2010, (b) Rome in 2011 and (c) Berlin 2012.",
    ],
)
def test_prose_that_resembles_markup_or_a_notice_is_unchanged(text):
    assert field_text(text, Prose()) == text


@pytest.mark.parametrize(
    "notice",
    [
        "© 2015 Elsevier B.V. All rights reserved.",
        "Copyright © 2009, John Wiley & Sons, Ltd.",
        "(C) 2012 Elsevier Ltd. All rights reserved.",
        "Crown Copyright (c) 2011 Published by Elsevier Ltd.",
        "Copyright 2004 Massachusetts Medical Society",
        "Published by Elsevier Inc.",
        "© 2021, The Author(s), under exclusive licence to Springer Nature B.V.",
        "© 2019 Informa UK Limited, trading as Taylor & Francis Group.",
        "© 2020 by the authors. Licensee MDPI, Basel, Switzerland. This article is an open access"
        " article distributed under the terms of the Creative Commons Attribution license.",
        "© The Author 2016. Published by Oxford University Press on behalf of the Society. All"
        " rights reserved. For permissions, please e-mail: journals.permissions@oup.com.",
        "This article is protected by copyright. All rights reserved.",
        "(PsycINFO Database Record (c) 2016 APA, all rights reserved)",
        "© 2014 Société de pneumologie de langue française.",
        "© 2018 Elsevier Masson SAS. Tous droits réservés.",
    ],
)
def test_a_publishers_notice_is_dropped(notice):
    assert field_text(f"Tea is hot. {notice}", Prose()) == "Tea is hot."


def test_prose_after_a_notice_is_kept():
    text = "Tea is hot. © 2015 Wiley Inc. Milk makes it cooler."
    assert field_text(text, Prose()) == "Tea is hot. Milk makes it cooler."


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab<>&;/=é", min_size=1), min_size=1), st.sampled_from(["p", "li", "h2"]))
def test_any_words_survive_html_in_a_field(words, tag):
    field = "".join(f"<{tag}><i>{html.escape(word)}</i></{tag}>" for word in words)
    assert field_text(field, Prose()).split("\n\n") == words


@pytest.mark.parametrize("setting", ["utf-8", "cp1251"])
@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ('<meta charset="utf-8">', "utf-8"),
        ('<meta charset="iso-8859-1">', "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">', "cp1252"),
        ("<?xml version='1.0' encoding='windows-1252'?>", "cp1252"),
        ("", "utf-16"),
    ],
)
def test_a_page_is_in_the_charset_that_it_declares(text_of, head, encoding, setting):
    page = f"{head}<p>Ménière’s cœur".encode(encoding)
    assert text_of("a.html", page, encoding=setting) == "Ménière’s cœur"


def test_a_page_that_declares_none_is_in_the_sources_encoding(text_of):
    assert text_of("a.html", "<p>чай".encode("cp1251"), encoding="cp1251") == "чай"
    with pytest.raises(UserError, match="not utf-8 text"):
        text_of("a.html", b"<p>caf\xe9")


@pytest.mark.parametrize("tag", ['script src="a.js"', "title", "textarea", "iframe ", "nav", "pre"])
def test_an_empty_xhtml_element_takes_no_text(text_of, tag):
    assert text_of("a.xhtml", f"<html><{tag}/><p>Tea<br/>hot</p></html>") == "Tea\nhot"


@pytest.mark.parametrize("start", ["", "Use "])
@pytest.mark.parametrize("tag", ["<script>", "<style>", "<title>", "<!--", "<textarea>", "<pre>"])
def test_markdown_may_mention_a_tag(text_of, start, tag):
    source = f"{start}{tag} first.\n\n*Tea*\n\n<script>\n\nx\n</script>\n\n<!-- y\n\nz -->\n\nEnd"
    assert text_of("a.md", source) == f"{start}{tag} first.\n\nTea\n\nEnd"


def test_markdown_may_mention_both_ends_of_a_tag(text_of):
    source = "Open with <script> and write.\n\nTea\n\nClose with </script>"
    assert text_of("a.md", source) == "Open with <script> and write.\n\nTea\n\nClose with"


def test_deep_markdown_is_read_or_refused(text_of):
    def nested(depth):
        return "".join("  " * level + "- tea\n" for level in range(depth))

    assert text_of("a.md", nested(30)).split() == ["tea"] * 30
    with pytest.raises(UserError, match="line 49: lists or quotations are nested too deeply"):
        text_of("a.md", nested(60))


@pytest.mark.parametrize("opening", ["<div>", "<span><div></span></div>", "<ul><li>", "<b> "])
def test_nesting_is_bounded_and_loses_no_word(text_of, opening):
    page = f"{opening}tea" * 5001 + "<nav><ul><li>Home</ul></nav>"
    assert text_of("a.html", page).split() == ["tea"] * 5001
    too_deep = ">".join(["*"] * (MAX_DEPTH + 5))
    assert not LexborHTMLParser(mended(page)).css_first(too_deep)


def test_navigation_is_left_out(text_of):
    page = """<title>Tea | Shop</title><div role="navigation">Menu</div>
        <div class="breadcrumbs"><a href="/">Home</a> » Drinks</div>
        <div class="nav-content"><h1>Tea<a href="#tea">¶</a></h1>See <a href="m">milk</a>.</div>
        <div id="navigation">Ships steer by <a href="s">stars</a> at night.</div>
        <p>Next: <a rel="next" href="c">Coffee</a></p><footer>Shop Ltd</footer>"""
    assert text_of("a.html", page) == "Tea\n\nSee milk.\n\nShips steer by stars at night."


def test_footnote_marks_are_left_out(text_of):
    page = """Insulin<sup>1,2</sup> and diet<sup><a href="#n">3</a></sup> and
        rest<a href="#n">[4]</a> and sleep⁵ help.<sup>6</sup> Ca<sup>2+</sup>, <sup>13</sup>C"""
    assert text_of("a.html", page) == "Insulin and diet and rest and sleep help. Ca2+, 13C"


def test_footnotes_of_a_docx(read, tmp_path):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr(
            "word/document.xml",
            f"<w:document {space}><w:body><w:p><w:r><w:t>Green</w:t></w:r><w:r>"
            '<w:footnoteReference w:id="1"/></w:r><w:r><w:t> tea</w:t></w:r><w:r><w:rPr>'
            '<w:vertAlign w:val="superscript"/></w:rPr><w:t>12</w:t></w:r></w:p></w:body>'
            "</w:document>",
        )
        archive.writestr(
            "word/footnotes.xml",
            f'<w:footnotes {space}><w:footnote w:id="1"><w:p><w:r><w:t>Unfermented</w:t></w:r>'
            "</w:p></w:footnote></w:footnotes>",
        )
    assert read({}, selector="main")[0].text == "Green tea\n\nUnfermented"


RST = """\
.. _tea:

Tea
===

.. index:: single: tea

Use :func:`~brew` and ``pour``::

    x = 1

.. code-block:: python
   :linenos:

   x = 2

>>> x = 3
3

.. note:: See `the pot <https://example.org>`_.

   It is **hot** [1]_.
"""


@pytest.mark.parametrize(
    ("name", "content", "prose"),
    [
        ("a.html", "Use <code>pour</code><pre>x = 1</pre>", "Use pour"),
        ("a.md", "Use `pour`[^1]\n\n```py\nx = 1\n```\n\n    x = 2\n", "Use pour"),
        ("a.rst", RST, "Tea\n\nUse brew and pour:\n\nSee the pot.\n\nIt is hot."),
        ("a.rst", "Tea\n  Hot.\n\n>>> brew()\nTraceback:\n  File x\n", "Tea\n\nHot."),
        ("a.rst.txt", "Use:\n\n::\n\n  x = 1\n", "Use:"),
    ],
)
def test_code_blocks_count_only_when_asked_for(text_of, name, content, prose):
    assert text_of(name, content) == prose
    assert re.findall(r"x = \d", text_of(name, content, code=True)) == re.findall(
        r"x = \d", content
    )


@pytest.mark.parametrize("around", ["", "<p>" + "A list archive. " * 20 + "</p>"])
def test_preformatted_prose_is_kept(text_of, around):
    mail = "Hello all,\n\n> the pump failed\nWe replaced its seal today."
    assert text_of("a.html", f"{around}<pre>{mail}</pre>").endswith(mail)


def test_a_selector_chooses_the_text(read, reading):
    files = {
        "a.html": "No<div class=t>Tea<p class=t>hot<nav>No</nav></div>No<footer>Pot</footer>",
        "b.html": "<p>No",
        "c.jsonl": '{"title": "<i>Milk</i>", "text": "No<p class=t>cold</p>"}',
    }
    documents = read(files, selector=".t, footer")
    assert [each.text for each in documents] == ["Tea\n\nhot\n\nPot", "Milk\n\ncold"]
    assert "b.html has nothing that matches" in reading.rejects.skipped_examples[0]
    with pytest.raises(UserError, match="'//div' is not valid CSS"):
        read({}, selector="//div")
