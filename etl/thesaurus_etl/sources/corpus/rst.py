"""The prose of reStructuredText.

Docutils would refuse the roles and directives that Sphinx and each project add, so this goes by
indentation alone.
"""

import re
from collections.abc import Iterator

from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.file import CorpusFile
from thesaurus_etl.text.strings import word_set

CODE = word_set(
    "code code-block sourcecode parsed-literal doctest testcode testoutput testsetup testcleanup"
    " ipython productionlist"
)
NOT_TEXT = word_set("autosummary graphviz image index math meta raw toctree")
# What follows the name of these is a sentence or a heading. After others it is a path or the like.
OPEN_WITH_PROSE = word_set(
    "admonition attention caution danger error hint important note rubric seealso sidebar table"
    " tip topic warning versionadded versionchanged deprecated"
)
_EXPLICIT = re.compile(r"\.\.(?: +(?:(?P<name>[\w:.+-]+?) ?::(?!\S)|(?P<note>\[\S+\]))|(?!\S))")
_OPTION = re.compile(r":[\w -]+:(?!\S)")
# A term and its indented definition, each of which is to be a paragraph.
_ENTRY = re.compile(r"( *)(?!\w{1,3}[.)] )(\w.{0,60}\n)((?:\1 +\S.*\n)+)")
_DEFINITION_LIST = re.compile(rf"(?<=\n\n)(?:{_ENTRY.pattern})+")
_RULE = re.compile(r"(?:([^\w\s])\1{2,}+ *+)++|(?:\+[-=]++)++\+")  # under a heading, or in a table
_INLINE = re.compile(
    r"``(?P<literal>[^`]{1,500})``"
    r"|(?::[\w:+.-]{1,40}:)?`[~!]?(?P<text>[^`<]{0,500})(?:<(?P<target>[^`<>]{1,500})>)?`_{0,2}"
    r"|(?<![\w*])\*\*?(?P<stressed>[^\s*][^*]{0,500})(?<!\s)\*\*?| ?\[(?:#[\w-]*|\d+|\*)\]_"
)


def read_rst(file: CorpusFile) -> Iterator[Document]:
    source = f"\n\n{file.read_text().expandtabs()}\n"
    source = _DEFINITION_LIST.sub(lambda found: _ENTRY.sub(r"\1\2\n\3\n", found[0]), source)
    text = "\n".join(_prose_lines(source.splitlines(), file.prose.code))
    paragraphs = (_INLINE.sub(_shown, part).strip() for part in text.split("\n\n"))
    return file.as_document("\n\n".join(filter(None, paragraphs)))


def _shown(markup: re.Match[str]) -> str:
    parts = markup.group("literal", "text", "target", "stressed")
    return next(filter(None, parts), "").strip()


def _prose_lines(lines: list[str], with_code: bool) -> Iterator[str]:
    block: int | None = None  # lines indented further than this are code, or are not text
    is_shown = in_options = in_doctest = False
    literal: int | None = None  # the indentation of a line that announces a literal block
    for line in lines:
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if not text:
            in_options = in_doctest = False
            if literal is not None:
                block, is_shown, literal = literal, with_code, None
            yield ""
            continue
        if in_options and _OPTION.match(text):
            continue
        if block is not None and indent > block:
            yield text if is_shown else ""
            continue
        block = literal = None
        if in_doctest := in_doctest or text.startswith(">>> "):
            yield text if with_code else ""
            continue
        if explicit := _EXPLICIT.match(text):
            name = (explicit["name"] or "").lower()
            in_options, text = bool(name), text[explicit.end() :].strip()
            if name in CODE or name in NOT_TEXT or not (name or explicit["note"]):
                block, is_shown = indent, with_code and name in CODE
            yield ""
            if not (name in OPEN_WITH_PROSE or explicit["note"]):
                continue
        if _RULE.fullmatch(text):
            text = ""
        elif text.endswith("::"):
            bullet = re.match(r"(?:[-*+]|[\d#]+\.) +", text)
            literal, text = indent + (bullet.end() if bullet else 0), text[:-1].removesuffix(" :")
        yield "" if text == ":" else text
