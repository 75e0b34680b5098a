"""Exports of bibliographic databases. A record's title and abstract are its document."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from thesaurus_etl.io.files import MAX_LINE
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.embedded import field_text
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError


class Tagging(NamedTuple):
    """A format whose lines begin with a tag, or continue the line before."""

    line: str  # matches the tag, and what separates it from the value
    first: str  # the tag that opens a record
    last: str | None  # the one that closes it, if any does
    ids: tuple[str, ...]  # in each of these three, the best first
    titles: tuple[str, ...]
    abstracts: tuple[str, ...]


MEDLINE = Tagging(
    r"(?=.{4}-)([A-Z]{2,4}) *-", "PMID", None, ("PMID",), ("TI", "BTI"), ("AB", "OAB")
)
RIS = Tagging(
    r"([A-Z][A-Z\d]) {1,2}-(?!\S)", "TY", "ER", ("DO", "AN", "ID"), ("TI", "T1"), ("AB", "N2")
)
WEB_OF_SCIENCE = Tagging(r"([A-Z][A-Z\d])(?!\S)", "PT", "ER", ("UT",), ("TI",), ("AB",))
ENDNOTE = Tagging(r"%(\S)(?!\S)", "0", None, ("R", "M"), ("T",), ("X",))

_HEADING = re.compile(r"(?:^|(?<=[.?!)] ))([A-Z][A-Z ,/&'-]{2,50}): ", re.MULTILINE)  # METHODS:
_CITATION = re.compile(r"\d+[.:] .*\b(?:19|20)\d\d\b")
_PMID = re.compile(r"^PMID: (\d+)", re.MULTILINE)
_ABOUT_THE_ARTICLE = re.compile(
    r"Author information:|Collaborators:|\[Article in |Publisher:$|(?:DOI|PMCID|PMID): "
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Expression of concern) (?:in|on|of|for)\n"
)


def read_tagged(tagging: Tagging, file: CorpusFile) -> Iterator[Document]:
    for line, record in _tagged_records(tagging, file):
        name, title, abstract = (
            next((" ".join(record[tag]).strip() for tag in tags if tag in record), "")
            for tags in (tagging.ids, tagging.titles, tagging.abstracts)
        )
        yield from _document(file, line, name, [title, abstract])


def _tagged_records(
    tagging: Tagging, file: CorpusFile
) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """Each record's first line, and the lines of each of its tags."""
    record: defaultdict[str, list[str]] = defaultdict(list)
    tagged, tag, start, size, number = re.compile(tagging.line), "", 0, 0, 0
    for number, line in file.lines():
        line = line.lstrip("\ufeff")  # exports that were joined with `cat` each keep their BOM
        if mark := tagged.match(line):
            tag, line = mark[1], line[mark.end() :]
            if tag == tagging.first:
                if record:
                    yield start, record
                record, start, size = defaultdict(list), number, 0
        if start and (mark or tag != tagging.last) and not line.isspace():
            record[tag].append(line.strip())
            if (size := size + len(line)) > MAX_LINE:
                raise file.too_long(start, "the record")
        elif mark and tag == tagging.last:
            record[tag] = []
    if not start:
        raise NoDocumentsError(f"{file.path} has no records: no line has the tag {tagging.first}.")
    if tagging.last and tagging.last not in record:
        raise file.cut_short(number)
    yield start, record


def read_pubmed_abstracts(file: CorpusFile) -> Iterator[Document]:
    """PubMed's "Abstract (text)": paragraphs for citation, title, authors, abstract and ids."""
    record: list[str] = []
    start = size = 0
    for is_blank, run in groupby(file.lines(), lambda numbered: numbered[1].isspace()):
        if is_blank:
            continue
        lines = []
        for number, line in run:
            start = start or number
            if (size := size + len(line)) > MAX_LINE:
                raise file.too_long(start, "the record")
            lines.append(line.strip())
        paragraph = "\n".join(lines)
        record.append(paragraph)
        if pmid := _PMID.search(paragraph):
            yield from _document(file, start, pmid[1], _title_and_abstract(record))
            record, start, size = [], 0, 0
    if any(map(_CITATION.match, record)):
        raise file.cut_short(start)


def _title_and_abstract(record: list[str]) -> list[str]:
    # The conflicts of interest of the record before come after its ids.
    citation = next((at for at, each in enumerate(record) if _CITATION.match(each)), 0)
    rest = [each for each in record[citation + 1 :] if not _ABOUT_THE_ARTICLE.match(each)]
    if len(rest) > 1 and _is_authors(rest[1]):
        del rest[1]
    return [each.replace("\n", " ") for each in rest]


def _is_authors(paragraph: str) -> bool:
    words = paragraph.split()
    return 2 * sum(word.islower() for word in words) < len(words) and ": " not in paragraph[:50]


def _document(file: CorpusFile, line: int, name: str, parts: list[str]) -> Iterator[Document]:
    texts = [field_text(part, file.prose) for part in parts]
    texts[1:] = (_HEADING.sub(r"\n\n\1\n\n", text).strip() for text in texts[1:])
    if text := "\n\n".join(filter(None, texts)):
        yield Document(name or f"{file.name}:{line}", text.replace(" \n", "\n"))
    else:
        file.reject(line, "the record has no title or abstract")
