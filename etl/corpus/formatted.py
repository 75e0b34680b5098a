"""The text of HTML, Markdown, PDF and DOCX files, by the libraries of the `documents` extra."""

import importlib
import io
import re
import zipfile
from collections.abc import Iterator
from types import ModuleType

from etl.corpus.file import CorpusFile, NoDocumentsError
from etl.errors import UserError
from etl.extras import missing_extra
from etl.files import check_expansion
from etl.records import Document

MAX_MARKUP = 64_000_000  # its tree takes 10 to 100 times as much memory
NOT_PROSE = ["script", "style", "noscript", "template", "nav", "footer", "svg", "select", "button"]
BLOCKS = (
    "p,div,li,dt,dd,td,th,caption,figcaption,blockquote,pre,address,hr,h1,h2,h3,h4,h5,h6,title,"
    "section,article,header,aside,main,summary,ul,ol,dl,table"
)
# Marks for breaks while the white space of HTML is collapsed; Unicode keeps them for such use.
PARAGRAPH, LINE = "\ufdd0", "\ufdd1"
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ ?[:=].*?\n\1\n", re.DOTALL)
OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"


def read_html(file: CorpusFile) -> Iterator[Document]:
    return _documents(file, _html_text(file, file.read_text(MAX_MARKUP)))


def read_markdown(file: CorpusFile) -> Iterator[Document]:
    markdown = _library("markdown_it", file).MarkdownIt().enable(["table", "strikethrough"])
    page = markdown.render(FRONT_MATTER.sub("", file.read_text(MAX_MARKUP)))
    return _documents(file, _html_text(file, page))


def read_pdf(file: CorpusFile) -> Iterator[Document]:
    pdfium = _library("pypdfium2", file)
    data, pages, size = file.read_bytes(), [], 0
    try:
        pdf = pdfium.PdfDocument(data)
        try:
            for page in pdf:
                pages.append(page.get_textpage().get_text_bounded())
                page.close()
                size += len(pages[-1])
                check_expansion(file.path, len(data), size)
        finally:
            pdf.close()
    except pdfium.PdfiumError as error:
        if "password" in str(error):
            raise NoDocumentsError(f"{file.path} is locked with a password.") from None
        raise _damaged(file, "PDF") from None
    # PDFium puts a mark where a hyphen broke a word at the end of a line.
    text = re.sub("[\x02\ufffe\r]", "", "\n\n".join(pages))
    return _documents(file, text)


def read_docx(file: CorpusFile) -> Iterator[Document]:
    mammoth = _library("mammoth", file)
    data = io.BytesIO(file.read_bytes())
    if data.getvalue().startswith(OFFICE_CONTAINER):
        raise NoDocumentsError(
            f"{file.path} is locked with a password, or is in Word's old format."
        )
    try:
        members = zipfile.ZipFile(data).infolist()
        check_expansion(file.path, len(data.getvalue()), sum(m.file_size for m in members))
        markup = sum(m.file_size for m in members if m.filename.endswith((".xml", ".rels")))
        file.check_size(markup, MAX_MARKUP)
        # Unlike mammoth's raw text, its HTML has the footnotes and line breaks.
        page = mammoth.convert_to_html(data, convert_image=lambda image: []).value
    except UserError:
        raise
    except Exception:  # mammoth has no error of its own
        raise _damaged(file, "DOCX") from None
    return _documents(file, _html_text(file, page))


def _html_text(file: CorpusFile, page: str) -> str:
    tree = _library("selectolax.lexbor", file).LexborHTMLParser(page)
    tree.strip_tags(NOT_PROSE)
    for node in tree.css(BLOCKS):
        node.insert_before(PARAGRAPH)
        node.insert_after(PARAGRAPH)
    for node in tree.css("br"):
        node.insert_after(LINE)
    blocks = (" ".join(block.split()) for block in tree.root.text().split(PARAGRAPH))
    return re.sub(f" ?{LINE} ?", "\n", "\n\n".join(filter(None, blocks)))


def _documents(file: CorpusFile, text: str) -> Iterator[Document]:
    if not text.strip():
        raise NoDocumentsError(f"{file.path} has no text. If it is a scan, run OCR on it.")
    yield Document(file.name, text.strip())


def _library(name: str, file: CorpusFile) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise missing_extra("documents", f"Reading {file.path}") from None


def _damaged(file: CorpusFile, kind: str) -> UserError:
    return UserError(f"{file.path} is damaged, or is not a {kind} file. Replace or remove it.")
