"""The prose of HTML: without its tags, its navigation and its code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.corpus.footnotes import LOWERED, RAISED, without_marks
from thesaurus_etl.sources.corpus.tags import BLOCKS, mended
from thesaurus_etl.text.strings import BLANK_LINE

# Marks for breaks while the white space of HTML is collapsed; Unicode keeps them for such use.
PARAGRAPH, LINE = "\ufdd0", "\ufdd1"
NOT_TEXT = (
    "script,style,noscript,template,svg,select,button,textarea,iframe,noembed,noframes,rt,rp,"
    "annotation,annotation-xml,[role=doc-noteref],[role=doc-backlink]"
)
LANDMARKS = "nav,footer,[role=navigation],[role=contentinfo],[role=search],[role=menubar]"
# Pages without landmarks name their navigation so, but so do wrappers of the whole page.
NAVIGATION_NAMES = ",".join(
    f":is(div,p,ul,ol,table,td,aside,header)[{attribute}*={name} i]"
    for name in ("nav", "menu", "breadcrumb", "sidebar", "footer", "pagination")
    for attribute in ("class", "id")
)
MOST_UNLINKED = 120  # characters in such an element, outside its links
_BLOCKS = ",".join(BLOCKS)
_NOTE_LINK = re.compile(r"\[\w{0,8} ?\d{0,3}\]|[^\w\s]\ufe0e?")  # [12], [edit], ¶
_WORD = regex.compile(r"[\"'“‘(]*\p{L}[\p{Ll}\p{Lo}\p{M}'’-]*[\"'”’).,:?!]*")
_SENTENCE_END = regex.compile(rf"\p{{Ll}}{{2}}[.?!](?:[\s{PARAGRAPH}{LINE}]|$)")


class Prose(NamedTuple):
    """The settings that choose which parts of a document are its text."""

    selector: str | None = None  # CSS: the elements of a page that hold its text
    code: bool = False  # whether code blocks count

    def check(self) -> None:
        """Refuse a mistyped selector before any file is read."""
        try:
            if self.selector is not None:
                LexborHTMLParser("").css(self.selector)
        except SelectolaxError:
            raise UserError(
                f"The `selector` '{self.selector}' is not valid CSS. Write it as in a style"
                ' sheet, such as "main" or "div.content, #abstract".'
            ) from None


def html_text(page: str, prose: Prose) -> str | None:
    """Extract a page's paragraphs. Return None if the selector matches nothing in it."""
    tree = LexborHTMLParser(mended(page))
    title, heading = tree.css_first("head title"), tree.css_first("h1")
    if title and heading and not prose.selector and _repeats(title.text(), heading.text()):
        title.decompose()  # what it adds is the site's name
    if not (roots := list(_outermost(tree.css(prose.selector or "html")))):
        return None
    text = without_marks(PARAGRAPH.join(_marked_text(root, prose.code) for root in roots))
    blocks = (
        "\n".join(" ".join(line.split()) for line in block.split(LINE)).strip()
        for block in text.split(PARAGRAPH)
    )
    return "\n\n".join(filter(None, blocks))


def with_breaks(text: str) -> str:
    """Mark the line breaks of preformatted text, which HTML would collapse."""
    return BLANK_LINE.sub(PARAGRAPH, text).replace("\n", LINE)


def _repeats(title: str, heading: str) -> bool:
    words = re.findall(r"\w+", heading)
    return bool(words) and f" {' '.join(words)} " in " {} ".format(re.sub(r"\W+", " ", title))


def _outermost(nodes: list[LexborNode]) -> Iterator[LexborNode]:
    distinct = {node.mem_id: node for node in nodes}
    for node in distinct.values():
        above = node.parent
        while above and above.mem_id not in distinct:
            above = above.parent
        if not above:
            yield node


def _inside(root: LexborNode, selector: str) -> list[LexborNode]:
    """Find the matches below the root, inner ones first so that any can be removed."""
    found = {node.mem_id: node for node in root.css(selector)}
    found.pop(root.mem_id, None)
    return list(found.values())[::-1]


def _marked_text(root: LexborNode, with_code: bool) -> str:
    for node in _inside(root, NOT_TEXT):
        node.decompose()
    _drop_navigation(root)
    _drop_code(root, with_code)
    for node in _inside(root, "a[href*='#']"):
        if _NOTE_LINK.fullmatch(node.text(strip=True)):
            node.decompose()
    for node in _inside(root, "sup,xref"):
        text = node.text(strip=True)
        if text.startswith("[") or (len(text) < 4 and node.css_first("a[href]")):
            node.replace_with(" ")
        else:
            node.insert_before(RAISED)
            node.insert_after(LOWERED)
    for node in _inside(root, "br"):
        node.insert_after(LINE)
    for node in _inside(root, _BLOCKS):
        node.insert_before(PARAGRAPH)
        node.insert_after(PARAGRAPH)
    return root.text()


def _drop_navigation(root: LexborNode) -> None:
    for node in _inside(root, LANDMARKS):
        if not node.css_first("main,[role=main],article h1"):  # an unclosed one holds the page
            node.replace_with(PARAGRAPH)
    for node in _inside(root, f"{NAVIGATION_NAMES},p:has(>[rel=next],>[rel=prev])"):
        if (links := node.css("a[href]")) and not node.css_first("h1"):
            linked = sum(len(link.text(strip=True)) for link in links)
            unlinked = len(node.text(strip=True)) - linked
            if unlinked < min(MOST_UNLINKED, 10 * linked) and not _SENTENCE_END.search(node.text()):
                node.replace_with(PARAGRAPH)


def _drop_code(root: LexborNode, with_code: bool) -> None:
    """Drop each <pre>, unless it reads as prose, as an archived mail or a standard does."""
    if not (blocks := _inside(root, "pre")):
        return
    is_whole_page = sum(len(n.text(strip=True)) for n in blocks) > 0.8 * len(root.text(strip=True))
    for node in blocks:
        for line_break in node.css("br"):
            line_break.replace_with("\n")
        text = node.text()
        is_kept = with_code or (not node.css_first("code") and _is_prose(text, is_whole_page))
        node.replace_with(PARAGRAPH + with_breaks(text) + PARAGRAPH if is_kept else PARAGRAPH)


def _is_prose(text: str, is_whole_page: bool) -> bool:
    chunks = [chunk for chunk in re.split(rf"[\s{PARAGRAPH}{LINE}]", text) if chunk.strip(">-*")]
    share = sum(bool(_WORD.fullmatch(chunk)) for chunk in chunks) / max(len(chunks), 1)
    return share >= 0.55 if is_whole_page else share >= 0.75 and bool(_SENTENCE_END.search(text))
