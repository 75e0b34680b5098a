"""The prose of a record's field, which may be plain text or may hold markup."""

import html
import re

from thesaurus_etl.sources.corpus.markup import Prose, html_text, with_breaks
from thesaurus_etl.sources.corpus.notices import without_notice
from thesaurus_etl.sources.corpus.tags import is_entity, split_at_tags

_ENTITY = re.compile(r"&#?\w{2,32};")
_BREAK_OR_END = re.compile(r" ?<(?:br|/\w+) /?>")
_WHOLE_PAGE = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
# Markdown's fences, and Jira's. After a word, the braces are LaTeX's.
_FENCED = re.compile(r"^ *```[^`\n]*+\n((?:(?!```).)*+)```+", re.MULTILINE | re.DOTALL)
_JIRA_CODE = re.compile(
    r"\{(?<![\w}\\_^]\{)(code|noformat)(?::[^{}\n]*)?\}((?:(?!\{\1).)*+)\{\1\}", re.DOTALL
)


def field_text(text: str, prose: Prose) -> str:
    """Remove markup, code and a publisher's notice. A text without any is left unchanged."""
    # Each test with `in` is many times quicker than the search that it spares.
    if "`" in text:
        text = _FENCED.sub(lambda block: _code(block[1], prose), text)
    if "{" in text:
        text = _JIRA_CODE.sub(lambda block: _code(block[2], prose), text)
    if "<" in text or "&" in text:
        text = _without_html(text, prose)
    return without_notice(text)


def _code(block: str, prose: Prose) -> str:
    return f"\n\n{block}\n\n" if prose.code else "\n\n"


def _without_html(text: str, prose: Prose) -> str:
    for _ in range(2):  # feeds and WikiExtractor escape the markup once more
        if "<" in text and len(parts := split_at_tags(text)) > 1:
            if all(map(_BREAK_OR_END.fullmatch, parts[1::2])):  # no need for the slower parser
                parts[1::2] = ("\n" if "<br" in tag else " " for tag in parts[1::2])
                return html.unescape("".join(parts)).strip()
            parts[::2] = map(with_breaks, parts[::2])
            page = "".join(parts)
            selected = html_text(page, prose)
            if selected is None and not _WHOLE_PAGE.search(page):
                selected = html_text(page, prose._replace(selector=None))
            return selected or ""
        text = _ENTITY.sub(lambda m: html.unescape(m[0]) if is_entity(m[0]) else m[0], text)
    return text
