"""Plain text, and WikiExtractor's articles."""

import html
import io
import re
import zlib
from collections.abc import Iterator
from typing import TextIO

from thesaurus_etl.errors import UserError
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
    """A document or, if it is long, its parts. Later stages hold a whole one at a time."""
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
    """Where to end a part: at the break whose next words hash lowest.

    Chosen by content, the cuts after an edit soon fall where they did, and those parts are
    recognised as already loaded.
    """
    start, end = PART_SIZE // 2, PART_SIZE * 3 // 2
    for pattern in BREAKS:
        if cuts := [match.end() for match in pattern.finditer(text, start, end)]:
            return min(cuts, key=lambda cut: zlib.crc32(text[cut : cut + 64].encode()))
    return text.rfind(" ", start, end) + 1 or end


def read_wikiextractor(file: CorpusFile) -> Iterator[Document]:
    """Articles between <doc> and </doc> lines. Version 3 escapes & and <; older ones do not."""
    name: str | None = None
    article: list[str] = []
    size = number = rejected = 0
    for number, line in file.lines():
        if opening := ARTICLE.fullmatch(line):
            if name is not None:
                file.rejects.add(file.path, number, f"the article '{name}' has no </doc>")
                rejected += len(article)
            name, article, size = html.unescape(opening["title"] or opening["id"]), [], 0
        elif name is None:
            if not line.isspace():
                file.rejects.add(file.path, number, "text outside <doc>")
                rejected += 1
        elif line.rstrip() == "</doc>":
            yield Document(name, field_text("\n\n".join(article), file.prose))
            name = None
        elif paragraph := line.strip():
            article.append(paragraph)
            if (size := size + len(line)) > MAX_LINE:
                raise UserError(
                    f"{file.path}, line {number}: the article '{name}' is longer than the limit"
                    f" of {MAX_LINE:,} characters. Check that it ends with </doc>."
                )
    if name is not None:
        raise file.cut_short(number)
    file.rejects.check(file.path, rejected, number, "WikiExtractor's output")
