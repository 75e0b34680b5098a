"""The text layer of PDF files."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from types import ModuleType
from typing import Any

from thesaurus_etl.io.files import check_expansion
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError
from thesaurus_etl.sources.corpus.footnotes import AFTER_WORD, LOWERED, RAISED, without_marks
from thesaurus_etl.sources.corpus.pages import running_text

LEAST_RISE = 0.2  # of a letter's height, for what follows it to be a superscript
_NUMBERS_AFTER_WORD = re.compile(rf"(?=\d){AFTER_WORD}\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,9}}(?!\d)")


def read_pdf(file: CorpusFile) -> Iterator[Document]:
    pdfium = file.library("pypdfium2")
    data, pages, size = file.read_bytes(), [], 0
    try:
        with closing(pdfium.PdfDocument(data)) as pdf:
            for page in pdf:
                pages.append(_page_text(pdfium, page.get_textpage()))
                page.close()
                size += len(pages[-1])
                check_expansion(file.path, len(data), size)
    except pdfium.PdfiumError as error:
        if "password" in str(error):
            raise NoDocumentsError(f"{file.path} is locked with a password.") from None
        raise file.damaged("PDF") from None
    return file.as_document(running_text(pages, file.language))


def _page_text(pdfium: ModuleType, page: Any) -> str:
    text: str = page.get_text_range()
    place = units = 0

    def mark_if_raised(numbers: re.Match[str]) -> str:
        nonlocal place, units
        units += len(text[place : numbers.start()].encode("utf-16-le")) // 2  # as PDFium counts
        place = numbers.start()
        is_raised = _is_raised(pdfium, page, units)
        return RAISED + numbers[0] + LOWERED if is_raised else numbers[0]

    marked = _NUMBERS_AFTER_WORD.sub(mark_if_raised, text)
    marked = re.sub(f"{LOWERED}\r\n ?", f"{LOWERED} ", marked)  # PDFium sees a new line there
    # PDFium puts a mark in place of any hyphen that ends a line, and of the line break.
    return re.sub("[\x02\ufffe]", "-\n", without_marks(marked))


def _is_raised(pdfium: ModuleType, page: Any, place: int) -> bool:
    character = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, place)
    if character < 1:
        return False
    x, before, own = ctypes.c_double(), ctypes.c_double(), ctypes.c_double()
    pdfium.raw.FPDFText_GetCharOrigin(page, character - 1, x, before)
    pdfium.raw.FPDFText_GetCharOrigin(page, character, x, own)
    _, bottom, _, top = page.get_charbox(character - 1, loose=True)
    return bool(LEAST_RISE * (top - bottom) < own.value - before.value < 0.9 * (top - bottom))
