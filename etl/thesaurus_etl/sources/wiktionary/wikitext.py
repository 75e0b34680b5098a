"""Turns Wiktionary's markup into the text a reader sees, without its template definitions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from thesaurus_etl.sources.wiktionary.targets import MODIFIER, shown_title

LINK_TEMPLATES = {"l", "ll", "link", "l-self", "l-lite", "m", "mention", "m-lite"}
_SHOWS_FIRST_ARGUMENT = {
    *("n-g", "ng", "ngd", "non-gloss", "non-gloss definition", "glossary", "taxlink", "taxfmt"),
    *("vern", "smallcaps", "smc", "sub", "sup", "nowrap", "lang", "chemf", "IPAchar"),
}
_IN_BRACKETS = {"gloss", "gl", "q", "qual", "qualifier", "i"}
_FIXED_TEXT = {",": ",", "...": " … ", "nb...": " … ", "mdash": "—", "ndash": "–"}
_FORM_ABBREVIATIONS = {
    "abbr of": "abbreviation of",
    "abbrev of": "abbreviation of",
    "acro of": "acronym of",
    "alt case": "alternative case form of",
    "alt form": "alternative form of",
    "alt sp": "alternative spelling of",
    "altcaps": "alternative case form of",
    "altform": "alternative form of",
    "altsp": "alternative spelling of",
    "clip of": "clipping of",
    "contr of": "contraction of",
    "infl of": "inflection of",
    "init of": "initialism of",
    "missp": "misspelling of",
    "obs form": "obsolete form of",
    "obs sp": "obsolete spelling of",
    "pron sp": "pronunciation spelling of",
    "stand sp": "standard spelling of",
    "syn of": "synonym of",
    "synof": "synonym of",
}
_HIDDEN = re.compile(r"<!--.*?-->|<ref\b[^>]*/>|<ref\b.*?</ref>", re.DOTALL)
_EMPHASIS = re.compile(r"'''''|'''|''")
_NOT_SHOWN = ("category:", "file:", "image:")


class Template(NamedTuple):
    name: str
    arguments: list[str]  # the positional ones, as plain text, without the entry's language code
    node: nodes.Template

    def named(self, *names: str) -> str:
        """The text of the first of these arguments that is given."""
        given = (name for name in names if self.node.has(name, ignore_empty=True))
        return next((plain(self.node.get(name).value) for name in given), "")


def logical_lines(text: str) -> Iterator[str]:
    """Lines, joined where a template spans several. A heading ends one that was left open."""
    pending: list[str] = []
    depth = 0
    for line in _HIDDEN.sub("", text).split("\n"):
        if pending and (depth <= 0 or line.startswith("==")):
            yield " ".join(pending)
            pending, depth = [], 0
        pending.append(line)
        depth += line.count("{{") - line.count("}}")
    yield " ".join(pending)


def parse(line: str) -> Wikicode:
    return mwparserfromhell.parse(MODIFIER.sub("", line), skip_style_tags=True)


def templates(code: Wikicode, language: str) -> list[Template]:
    """The outermost templates. Their language is the first argument, or `lang=` in old dumps."""
    found = []
    for node in code.nodes:
        if isinstance(node, nodes.Template):
            arguments = _positional(node)
            if len(arguments) > 1 and arguments[0] == language and not node.has("lang"):
                del arguments[0]
            found.append(Template(str(node.name).strip(), arguments, node))
    return found


def form_name(template: Template) -> str | None:
    """Find the form of a word that a template names, if any: 'past of' for {{en-past of}}."""
    name = _FORM_ABBREVIATIONS.get(template.name, template.name)
    if name == "form of" and template.arguments:
        return f"{template.arguments[0]} of"
    if name.endswith(" of") or name == "short for":
        return re.sub(r"^(?!non-|eye-)[a-z]{2,3}-", "", name)
    return None


def plain(code: Wikicode) -> str:
    return " ".join(_EMPHASIS.sub("", "".join(map(_shown, code.nodes))).split())


def _positional(template: nodes.Template) -> list[str]:
    return [plain(argument.value) for argument in template.params if not argument.showkey]


def _shown(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return str(node)
        case nodes.Template():
            return _template_text(node)
        case nodes.Wikilink() if not str(node.title).lower().startswith(_NOT_SHOWN):
            title = plain(node.title)
            return plain(node.text) if node.text else shown_title(title) or title
        case nodes.ExternalLink() if node.title:
            return plain(node.title)
        case nodes.HTMLEntity():
            return str(node.normalize())
        case nodes.Tag():
            return plain(node.contents) if node.contents else node.wiki_markup or " "
    return ""


def _template_text(template: nodes.Template) -> str:
    name = str(template.name).strip()
    if name in LINK_TEMPLATES:
        return _display_text(_positional(template)[1:3])
    if name == "w":
        return _display_text(_positional(template)[:2])
    if name in _SHOWS_FIRST_ARGUMENT:
        return "".join(_positional(template)[name == "lang" :][:1])
    if name in _IN_BRACKETS:
        return f"({', '.join(_positional(template))})"
    if name in ("surname", "given name"):
        return f"A {name}"
    if name == "place":  # {{place|en|city|c/France}}
        parts = (part.rpartition("/")[2] for part in _positional(template)[1:])
        return re.sub("<<|>>", "", ", ".join(parts))
    return _FIXED_TEXT.get(name, "")


def _display_text(target_and_text: list[str]) -> str:
    return next((shown_title(text) for text in reversed(target_and_text) if text), "")
