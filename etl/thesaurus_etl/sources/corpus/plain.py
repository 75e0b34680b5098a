"""Plain text, and WikiExtractor's articles."""

import html
import io
import re
import zlib
from collections.abc import Iterator
from typing import TextIO

from thesaurus_etl.io.files import MAX_LINE, open_text
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.embedded import field_text
from thesaurus_etl.sources.corpus.file import PART_SIZE, CorpusFile, part_name
from thesaurus_etl.sources.corpus.notices import without_notice
from thesaurus_etl.sources.corpus.pages import running_text

BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.!?] |。")]
ARTICLE = re.compile(r'<doc id="(?P<id>[^"]*)"(?:.* title="(?P<title>.*)")?.*>\s*')


def read_text(file: CorpusFile) -> Iterator[Document]:
    with open_text(file.path, file.encoding) as stream:
        for name, text, _ in _parts(file.name, stream):
            if "\f" in text:  # it ends each page in the output of pdftotext
                text = running_text(text.split("\f"), file.language)
            yield Document(name, without_notice(text))


def in_parts(document: Document) -> Iterator[Document]:
    """Cut a long document into parts, since later stages hold a whole document in memory."""
    if len(document.text) < 2 * PART_SIZE or document.sentences:
        yield document
    else:
        yield from _parts(document.name, io.StringIO(document.text))


def _parts(name: str, stream: TextIO) -> Iterator[Document]:
    part, text = 1, stream.read(2 * PART_SIZE)
    while len(text) == 2 * PART_SIZE:
        cut = _cut(text)
        yield Document(part_name(name, part), text[:cut])
        part, text = part + 1, text[cut:] + stream.read(cut)
    yield Document(part_name(name, part), text)


def _cut(text: str) -> int:
    """Choose where to end a part: at the break whose next words hash lowest.

    Chosen by content, the cuts after an edit soon fall where they did, and those parts are
    recognised as already loaded.
    """
    start, end = PART_SIZE // 2, PART_SIZE * 3 // 2
    for pattern in BREAKS:
        if cuts := [match.end() for match in pattern.finditer(text, start, end)]:
            return min(cuts, key=lambda cut: zlib.crc32(text[cut : cut + 64].encode()))
    return text.rfind(" ", start, end) + 1 or end


def read_wikiextractor(file: CorpusFile) -> Iterator[Document]:
    """Read the articles between <doc> and </doc> lines. Only version 3 escapes & and <."""
    name: str | None = None
    article: list[str] = []
    size = number = rejected = 0
    for number, line in file.lines():
        if opening := ARTICLE.fullmatch(line):
            if name is not None:
                file.reject(number, f"the article '{name}' has no </doc>")
                rejected += len(article)
            name, article, size = html.unescape(opening["title"] or opening["id"]), [], 0
        elif name is None:
            if not line.isspace():
                file.reject(number, "text outside <doc>")
                rejected += 1
        elif line.rstrip() == "</doc>":
            yield Document(name, field_text("\n\n".join(article), file.prose))
            name = None
        elif paragraph := line.strip():
            article.append(paragraph)
            if (size := size + len(line)) > MAX_LINE:
                remedy = "Check that it ends with </doc>"
                raise file.too_long(number, f"the article '{name}'", remedy)
    if name is not None:
        raise file.cut_short(number)
    file.rejects.check(file.path, rejected, number, "WikiExtractor's output")
