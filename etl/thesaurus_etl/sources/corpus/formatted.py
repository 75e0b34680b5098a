"""The text of HTML, Markdown and DOCX files."""

import html
import io
import re
import zipfile
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import check_expansion
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError
from thesaurus_etl.sources.corpus.markup import Prose, html_text
from thesaurus_etl.sources.corpus.tags import split_at_tags

MAX_MARKUP = 64_000_000  # its tree takes 10 to 100 times as much memory
MAX_NESTING = 100  # of Markdown's quotations, lists and their items; its parser drops deeper ones
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ ?[:=].*?\n\1\n", re.DOTALL)
FOOTNOTE_MARK = re.compile(r"(?<=\S)(?<!\s`)\[\^[\w-]{1,40}\]|^\[\^[\w-]{1,40}\]:", re.MULTILINE)
# At the start of a line, these make the rest of a Markdown file raw HTML unless they are closed.
UNCLOSED = re.compile(
    r"(?=<(script|style|pre|textarea)\b(?!(?:(?!<\1\b).)*?</\1>)|<!--(?!(?:(?!<!--).)*?-->)"
    r"|<\?(?!(?:(?!<\?).)*?\?>))",
    re.IGNORECASE | re.DOTALL,
)
NOT_A_BLOCK = "\ufdd4"  # put before them; Unicode keeps it for such use
# XHTML declares its charset so, and the parser knows only <meta>.
XML_DECLARATION = re.compile(rb"""\A<\?xml [^<>]*encoding=("[\w-]+"|'[\w-]+')[^<>]*>""")
C1_CONTROL = re.compile("[\x80-\x9f]")
OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"


def read_html(file: CorpusFile) -> Iterator[Document]:
    data = XML_DECLARATION.sub(rb"<meta charset=\1>", file.read_bytes(MAX_MARKUP), count=1)
    # Inside <plaintext> the parser decodes the page but builds no tree, so tags can be mended.
    parser = LexborHTMLParser(data, is_fragment=True, fragment_tag="plaintext", encoding=True)
    try:
        page = parser.raw_html.decode()
    except UnicodeDecodeError:  # it declares no charset, so `encoding` applies
        page = file.read_text(MAX_MARKUP)
    # In HTML, Latin-1 means Windows-1252, as it does in numeric references.
    page = C1_CONTROL.sub(lambda control: html.unescape(f"&#{ord(control[0])};"), page)
    if (text := html_text(page, file.prose)) is None:
        raise NoDocumentsError(
            f"{file.path} has nothing that matches the `selector` '{file.prose.selector}'."
        )
    return file.as_document(text)


def read_markdown(file: CorpusFile) -> Iterator[Document]:
    markdown = file.library("markdown_it").MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    markdown.enable(["table", "strikethrough"])
    source = FOOTNOTE_MARK.sub("", FRONT_MATTER.sub("", file.read_text(MAX_MARKUP)))
    tokens = markdown.parse(UNCLOSED.sub(NOT_A_BLOCK, source))
    if deep := next((token for token in tokens if token.level >= MAX_NESTING - 1), None):
        raise UserError(
            f"{file.path}, line {deep.map[0] + 1}: lists or quotations are nested too deeply."
            " Flatten them."
        )
    page = markdown.renderer.render(tokens, markdown.options, {}).replace(NOT_A_BLOCK, "")
    return _converted(file, "".join(split_at_tags(page)))


def read_docx(file: CorpusFile) -> Iterator[Document]:
    mammoth = file.library("mammoth")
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
        raise file.damaged("DOCX") from None
    return _converted(file, page)


def _converted(file: CorpusFile, page: str) -> Iterator[Document]:
    """Read the HTML that a converter wrote. The selector is only for the user's own pages."""
    return file.as_document(html_text(page, Prose(code=file.prose.code)) or "")
