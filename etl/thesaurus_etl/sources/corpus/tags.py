"""Mends tags before the HTML parser sees them, where it would lose text or take too long."""

import re
from collections import Counter, defaultdict
from html.entities import html5

import regex

from thesaurus_etl.text.strings import word_set

BLOCKS = word_set(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset"
    " figcaption figure form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary"
    " table td th title tr ul nav footer"
    " abstract abstracttext sec list list-item para simple-para"  # JATS, PubMed and Elsevier
)
INLINE = word_set(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q rb ruby s"
    " samp small span strike strong sub sup time tt u var wbr"
    " bold italic underline monospace roman sc scp inf named-content styled-content xref ext-link"
    " inline-formula math mi mn mo mrow msub msup msubsup mtext"
)
VOID = word_set("area base br col embed hr img input link meta source track wbr")
OPTIONAL_END = word_set("p li dt dd td th tr tbody thead option")
RAW_TEXT = word_set("script style title textarea xmp iframe noembed noframes")
# Left open, these would take the rest of a text with them.
ENCLOSING = RAW_TEXT | word_set("button footer nav noscript pre select svg template")

# The parser's time is the number of tags times their depth.
MAX_DEPTH, FEW_TAGS = 256, 5000

_SELF_CLOSED = re.compile(r"<(?!br\b)([A-Za-z][^\s/<>]*+)(?:[^<>]*[\s\"'])?/>", re.IGNORECASE)
_SEPARATING = re.compile(rf"<(?=/?(?:{'|'.join(BLOCKS)}|img|label)[\s/>])", re.IGNORECASE)
_ANY_TAG = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(?P<raw>{'|'.join(RAW_TEXT)})[\s>].*?(?:</(?P=raw)|\Z)"
    r"|<(?P<end>/?)(?P<name>[a-z][^\s/<>]*+)[^<>]*+>",
    re.IGNORECASE | re.DOTALL,
)
_WELL_FORMED = re.compile(
    r"""<!--(?:(?!<!--).)*?--> | <!doctype\s[^<>]*> | <\?xml[^<>]*> | <!\[(?:if\s|endif)[^<>]*>
    | <[a-z]++\ [a-z]++="[^<>]{0,200}+\Z  # a summary may be cut off inside a tag
    | <(?P<end>/?) (?:[a-z]++:)? (?P<name>[a-z][a-z\d-]*+)
      (?P<attributes>(?:\s++[a-z_:@][\w:.-]*+
        (?:\s*+=\s*+(?:"[^"<]*+"|"[^">]{0,999}+"|'[^'<]*+'|[^\s"'<>]++))?)*+)
      \s*+(?P<empty>/?)>""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)
_PLAIN_MENTION = re.compile(r"<\w+> (?:tag|element)s?\b")
_MENTION = re.compile(rf"(?<=[^\W\d] )<\w+>(?=[,.]| [a-z]+[ ,.])|{_PLAIN_MENTION.pattern}")
_SETTING = re.compile(r"\s+[\w:-]+\s*=")
_OPENS_TEXT = regex.compile(r"\s*[\"“(]?\p{Lu}[\p{L} ]|\p{L}{2}")
_AMPERSAND = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)?")


def mended(page: str) -> str:
    """Close a page's empty XML elements, and bound its nesting."""
    page = _SELF_CLOSED.sub(lambda tag: f"{tag[0][:-2]}></{tag[1]}>", _without_cdata(page))
    if page.count("<") > FEW_TAGS:
        page = _shallow(page)
    # The parser ignores a tag that is out of place, such as a cell without a table.
    return _SEPARATING.sub(" <", page).replace("</a><a ", "</a> <a ")


def _without_cdata(text: str) -> str:
    return _CDATA.sub(r"\1", text)


def _shallow(page: str) -> str:
    """Add the end tags that are missing, and close elements that lie too deep."""
    stack: list[str] = []
    depths: Counter[str] = Counter()

    def close(name: str | None) -> str:
        """Close elements down to the innermost `name` or, without one, half of the stack."""
        closed: list[str] = []
        while closed[-1:] != [name] and (name or len(stack) > MAX_DEPTH // 2):
            closed.append(stack.pop())
            depths[closed[-1]] -= 1
        return "".join(f"</{each}>" for each in closed)

    def is_implied_end(name: str) -> bool:
        return next((n for n in reversed(stack) if n == name or n not in OPTIONAL_END), "") == name

    def mend(tag: re.Match[str]) -> str:
        name = (tag["name"] or "").lower()
        if not name or name in VOID:
            return tag[0]
        if tag["end"]:
            return close(name) if depths[name] else tag[0]
        ends = close(name) if name in OPTIONAL_END and is_implied_end(name) else ""
        if len(stack) >= MAX_DEPTH:
            ends += close(None)
        stack.append(name)
        depths[name] += 1
        return ends + tag[0]

    return _ANY_TAG.sub(mend, page)


def is_entity(reference: str) -> bool:
    return reference.startswith("&#") or reference[1:] in html5


def split_at_tags(text: str) -> list[str]:
    """Split a text that may hold HTML into escaped texts, with a tag between each two.

    What only looks like a tag is text: `List<String>`, `2<p>3`, or a mention of `<script>`.
    """
    text = _without_cdata(text)
    parts, start = [], 0
    for tag in _real_tags(text):
        parts += [_escaped(text[start : tag.start()]), _as_html(tag)]
        start = tag.end()
    return [*parts, _escaped(text[start:])]


def _real_tags(text: str) -> list[re.Match[str]]:
    sure: list[re.Match[str]] = []
    likely: list[re.Match[str]] = []  # tags if the text has any that are sure
    unclosed: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _WELL_FORMED.finditer(text):
        name = (tag["name"] or "").lower()
        if not name or tag["empty"]:
            sure.append(tag)
        elif tag["end"]:
            sure += [tag, unclosed[name].pop()] if unclosed[name] else [tag]
        elif not (_MENTION if name in ENCLOSING else _PLAIN_MENTION).match(text, tag.start()):
            unclosed[name].append(tag)
    for name, tags in unclosed.items():
        if name in ENCLOSING:
            continue
        for tag in tags:
            if name in BLOCKS or name in INLINE or name in VOID or name in ("html", "body"):
                if name in ("br", "hr") or _SETTING.match(tag["attributes"]):
                    sure.append(tag)
                elif not tag["attributes"]:  # unlike "if a<b and c>d"
                    is_break = name in ("p", "li") and _OPENS_TEXT.match(text, tag.end())
                    (sure if is_break or name == "html" else likely).append(tag)
    return sorted(sure + likely, key=re.Match.start) if sure else []


def _as_html(tag: re.Match[str]) -> str:
    """Write a tag without its namespace. An unknown element is taken to separate words."""
    if not (name := (tag["name"] or "").lower()):
        return tag[0]
    name = "h6" if name == "title" else name  # in JATS it is a heading, and may hold tags
    space = "" if name in INLINE else " "
    return f"{space}<{tag['end']}{name}{tag['attributes']} {tag['empty']}>"


def _escaped(text: str) -> str:
    if "&" in text:
        text = _AMPERSAND.sub(lambda m: m[0] if is_entity(m[0]) else f"&amp;{m[0][1:]}", text)
    return text.replace("<", "&lt;")
