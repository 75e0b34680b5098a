"""Corpora that come tagged or parsed: CoNLL-U, and the vertical formats."""

import html
import re
from collections.abc import Iterator
from itertools import islice
from statistics import mode

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Document, ParsedWord
from thesaurus_etl.sources.corpus.file import CorpusFile, part_name

PART_WORDS = 20_000  # a longer document is cut at the end of a sentence
MAX_SENTENCE = 100_000  # words
SAMPLE_LINES = 2000  # that show the order of a vertical file's columns

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
NEW_PARAGRAPH = re.compile(r"#\s*newpar\b")
WORD_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
LEMPOS = re.compile(r"(?<=.)-[a-z]$")
TAG = re.compile(r'<(/?)(\w+)(?:[^\t]*?\sid="([^"]*)")?[^\t]*>')


class _Assembler:
    """Gathers words into sentences, and sentences into documents of bounded size."""

    def __init__(self, file: CorpusFile) -> None:
        self.file = file
        self.name = file.name
        self.part = 1
        self.text: list[str] = []
        self.words: list[ParsedWord] = []
        self.sentences: list[list[ParsedWord]] = []
        self.read = self.rejected = 0
        self.damaged = False

    def add(self, line: int, word: ParsedWord) -> None:
        self.read += 1
        self.words.append(word)
        if len(self.words) > MAX_SENTENCE:
            raise UserError(
                f"{self.file.path}, line {line}: a sentence is longer than the limit of"
                f" {MAX_SENTENCE:,} words. Mark where sentences end."
            )

    def reject(self, line: int, reason: str) -> None:
        self.rejected += 1
        self.damaged = True
        self.file.reject(line, reason)

    def end_sentence(self) -> Iterator[Document]:
        words, self.words = self.words, []
        # With a word missing, the heads would point at the wrong ones.
        if self.damaged or any(word.head > len(words) for word in words):
            words = [word._replace(head=0, dependency="") for word in words]
        self.damaged = False
        if words:
            self.sentences.append(words)
        if len(self.text) >= PART_WORDS:
            yield from self._end_part()

    def end_paragraph(self) -> None:
        if self.text:
            self.text[-1] = self.text[-1].rstrip() + "\n\n"

    def start_document(self, name: str | None, line: int) -> Iterator[Document]:
        yield from self.end_sentence()
        yield from self._end_part()
        self.name, self.part = name or f"{self.file.name}:{line}", 1

    def finish(self, expected: str) -> Iterator[Document]:
        self.file.rejects.check(self.file.path, self.rejected, self.read + self.rejected, expected)
        yield from self.end_sentence()
        yield from self._end_part()

    def _end_part(self) -> Iterator[Document]:
        if self.sentences:
            text = "".join(self.text).rstrip()
            yield Document(part_name(self.name, self.part), text, self.sentences)
        self.part, self.text, self.sentences = self.part + 1, [], []


def read_conllu(file: CorpusFile) -> Iterator[Document]:
    assembler = _Assembler(file)
    token_end = 0  # the last word of a multiword token, whose own form stands in the text
    for number, line in file.lines():
        if line.isspace():
            token_end = 0
            yield from assembler.end_sentence()
        elif line.startswith("#"):
            if mark := NEW_DOCUMENT.match(line):
                yield from assembler.start_document((mark[1] or "").strip(), number)
            elif NEW_PARAGRAPH.match(line):
                assembler.end_paragraph()
        elif len(cells := line.rstrip().split("\t")) != 10 or not (
            word_id := WORD_ID.fullmatch(cells[0])
        ):
            if assembler.read and not line.endswith("\n"):
                raise file.cut_short(number)
            assembler.reject(number, "expected a word's number and nine more columns")
        elif word_id[2] != ".":  # an empty node stands for a word that was left out
            _, form, lemma, universal_tag, tag, _, head, dependency, _, misc = cells
            if int(word_id[1]) > token_end:
                assembler.text.append(form if "SpaceAfter=No" in misc else f"{form} ")
            if word_id[2]:
                token_end = int(word_id[3])
            else:
                tag = tag if universal_tag == "_" else universal_tag
                assembler.add(number, _word(form, lemma, tag, head, dependency))
    yield from assembler.finish("CoNLL-U")


def _vertical_columns(file: CorpusFile) -> tuple[int, int, bool]:
    """Guess the rows' width, the lemma's column, and whether lemmas end in a tag, as in "cat-n".

    A lemma begins as its word does. Its column is 1 in WaCky, and 2 in Sketch Engine and CWB.
    """
    split = (line.strip().split("\t") for _, line in islice(file.lines(), SAMPLE_LINES))
    rows = [cells for cells in split if len(cells) >= 3]
    words = [cells for cells in rows if cells[0].isalpha()]
    lemma = max((1, 2), key=lambda at: sum(w[at][:2].lower() == w[0][:2].lower() for w in words))
    is_lempos = 2 * sum(bool(LEMPOS.search(cells[lemma])) for cells in words) > len(words)
    return mode(map(len, rows)) if rows else 3, lemma, is_lempos


def read_vertical(file: CorpusFile) -> Iterator[Document]:
    """Read rows of word, lemma and tag, then perhaps index, head and relation, between tags."""
    width, lemma_at, is_lempos = _vertical_columns(file)
    assembler = _Assembler(file)
    in_text = False
    number = 0
    for number, line in file.lines():
        cells = line.strip().split("\t")
        if len(cells) in (3, 6, width):
            form, lemma, tag = cells[0], cells[lemma_at], cells[3 - lemma_at]
            lemma = LEMPOS.sub("", lemma) if is_lempos else lemma
            head, dependency = cells[4:] if len(cells) == 6 else ("", "")
            assembler.text.append(f"{form} ")
            assembler.add(number, _word(form, lemma, tag, head, dependency))
        elif line.isspace():
            yield from assembler.end_sentence()
        elif not (mark := TAG.fullmatch(line.strip())):
            assembler.reject(number, f"expected {width} columns, or a tag")
        elif mark[2] in ("text", "doc"):
            in_text = not mark[1]
            yield from assembler.start_document(html.unescape(mark[3] or ""), number)
        elif mark[2] == "g" and assembler.text:  # glue: the next word follows without a space
            assembler.text[-1] = assembler.text[-1].removesuffix(" ")
        elif mark[2] in ("s", "p"):
            if mark[2] == "p":
                assembler.end_paragraph()
            yield from assembler.end_sentence()
    yield from assembler.finish("a vertical corpus")
    if in_text:
        raise file.cut_short(number)


def _word(form: str, lemma: str, tag: str, head: str, dependency: str) -> ParsedWord:
    parsed = head.isdecimal() and len(head) < 10
    return ParsedWord(
        form,
        form if lemma in ("_", "<unknown>") else lemma,
        "" if tag == "_" else tag,
        int(head) if parsed else 0,
        dependency if parsed and dependency != "_" else "",
    )
