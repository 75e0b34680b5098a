"""Makes a document of a record with named fields: a JSON object, a CSV row or a query's row."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from thesaurus_etl.io.tabular import header_key
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.embedded import field_text
from thesaurus_etl.sources.corpus.markup import Prose

ID_NAMES = ("id", "_id", "doc_id", "document_id", "uid", "url", "issue key", "eid", "pmid", "ut")
TEXT_NAMES = ("text", "body", "content", "contents", "abstract", "description")
# TI and AB are Web of Science's, and "abstract note" is Zotero's.
TITLE_NAMES = (
    *("title", "article title", "document title", "TI", "headline", "subject", "summary"),
    "short_description",
)
REMARK_NAMES = (
    *("AB", "abstract note", "message", "messages", "question", "answer", "answers", "comment"),
    *("comments", "replies", "note", "notes", "work_notes", "close_notes", "paragraphs"),
)
_RANKS = {
    header_key(name): rank for rank, name in enumerate((*TITLE_NAMES, *TEXT_NAMES, *REMARK_NAMES))
}
_TEXT_KEYS = frozenset(TEXT_NAMES)
# Fields that may read like sentences, yet say nothing of the record's subject
_METADATA = re.compile(
    r"\b(?:id|key|url|type|status|state|name|author|user$|affiliation|address|reference|cited"
    r"|citation|funding|acknowledge?ment|keyword|term|tag|label|categor(?:y|ie)|licen[cs]e|right"
    r"|copyright|source|journal|publisher|conference|project|parent|attachment|attr|mark"
    r"|job|series|cr|de|fu|fx|c1|rp)s?\b"
)
FEWEST_WORDS = 7  # in a field whose name does not say that it is prose
# Who wrote a comment and when, as Jira and ServiceNow put it, and Scopus's empty abstract
_STAMP = re.compile(
    r"\A\d[^;\n]{5,20}\d:\d\d[^;\n]{0,10};[^;\n]{0,100};|\A\[No abstract available\]"
    r"|^\d[\d./-]{7,9} \d\d:\d\d:\d\d(?: [AP]M)? - [^\n]{1,100}\([^()\n]{1,40}\)(?=\r?$)",
    re.MULTILINE,
)
# The colours, panels, mentions, images and heading marks of Jira's wiki markup
_JIRA_STYLE = re.compile(
    r"\{(?<!\\begin\{)(?<!\\end\{)(?:color|panel|quote)(?::[^{}\n]*)?\}|\[~[^\[\]\n]{1,100}\]"
    r"|![^!\n]{1,100}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,100})?!|^h[1-6]\. ",
    re.MULTILINE,
)


class Fields(NamedTuple):
    """The `id_field` and `text_field` that the user named, if any."""

    id: str | None = None
    text: tuple[str, ...] = ()

    def problem(self, names: Collection[str]) -> str | None:
        """Describe the first field that is needed but is not among `names`."""
        keys = set(map(header_key, names))
        needed = [("id_field", self.id)] if self.id else []
        needed += [("text_field", name) for name in self.text]
        if not self.text and not any(map(is_prose_name, names)):
            needed.append(("text_field", TEXT_NAMES[0]))
        for setting, name in needed:
            if header_key(name) not in keys:
                choices = name_list(names)
                return f"has no field `{name}`. Set `{setting}` to one of its fields: {choices}."
        return None


def name_list(names: Collection[str]) -> str:
    return ", ".join(name[:40] for name in list(names)[:30])


class Layout:
    """Where the id and the text are, in records whose fields have these names."""

    def __init__(self, fields: Fields, names: Sequence[str]) -> None:
        keys = [header_key(name) for name in names]

        def places(name: str) -> list[int]:
            """Find every field with that name, since Jira has a column for each comment."""
            exact = [at for at, each in enumerate(names) if each == name]
            key = header_key(name)
            return exact or [at for at, each in enumerate(keys) if each == key]

        ids = (at for name in ([fields.id] if fields.id else ID_NAMES) for at in places(name))
        self._id = next(ids, None)
        self._is_jira, self._is_named = "issuekey" in keys, bool(fields.text)
        if fields.text:
            self._text = [at for name in fields.text for at in places(name)]
            self._maybe_text: list[int] = []
        else:
            self._text, self._maybe_text = _prose_places(tuple(names))
        # A record may leave a field out, unless it holds its text under another name instead.
        missing = [name for name in fields.text if not places(name)]
        is_read = [at in self._text for at, key in enumerate(keys) if key in _TEXT_KEYS]
        is_lost = not self._text or (is_read and not any(is_read))
        self.missing_field = missing[0] if missing and is_lost else None
        self._accepts_numbers = [self._is_named or key in ("title", *_TEXT_KEYS) for key in keys]

    def document(self, values: Sequence[object], place: str, prose: Prose) -> Document:
        """Make the record's document, named by its place if it has no id. Its text may be empty."""
        texts: list[str] = []
        for at in self._text:
            if isinstance(value := values[at], str):
                texts.append(value)
            elif self._accepts_numbers[at] or isinstance(value, dict | list):  # not `comments: 3`
                texts += _texts(value)
        for at in self._maybe_text:
            if _is_prose(value := values[at]):
                texts.append(str(value))
        parts = [part for text in texts if (part := self._cleaned(text, prose)).strip()]
        if not self._is_named:
            parts = list(dict.fromkeys(parts))  # exports often hold one text under two names
        identifier = None if self._id is None else values[self._id]
        return Document(place if identifier in (None, "") else str(identifier), "\n\n".join(parts))

    def problem(self, document: Document) -> str | None:
        """Say why a record's document is empty or incomplete, if it is."""
        if self.missing_field:
            return f"the record '{document.name[:100]}' has no field `{self.missing_field}`"
        if not document.text:
            return f"the record '{document.name[:100]}' has no text"
        return None

    def _cleaned(self, text: str, prose: Prose) -> str:
        if _STAMP.match(text):
            text = _STAMP.sub("", text).strip()
        text = field_text(text, prose)
        return _JIRA_STYLE.sub("", text) if self._is_jira else text


@lru_cache(maxsize=1000)
def _prose_places(names: tuple[str, ...]) -> tuple[list[int], list[int]]:
    """Find the fields that are prose by their names, titles first, and those that may be."""
    words = [_words(name) for name in names]
    # Beside `text`, `text_fr` and `raw_text` are other forms of it.
    stems = [name for name in words if name == "title" or name in _TEXT_KEYS]
    starts, ends = tuple(f"{stem} " for stem in stems), (" text",) if "text" in stems else ()
    places = [at for at, w in enumerate(words) if not (w.startswith(starts) or w.endswith(ends))]
    named = sorted((rank, at) for at in places if (rank := _rank(names[at])) is not None)
    others = [at for at in places if _rank(names[at]) is None and not _is_metadata(names[at])]
    return [at for _, at in named], others


def is_prose_name(name: str) -> bool:
    """Tell whether such a field makes a record a document. Notes do not: any table has them."""
    return _rank(name) not in (None, _RANKS["note"], _RANKS["notes"])


def _rank(name: str) -> int | None:
    """Find a prose field's place in the document. "Ticket Subject" is a subject."""
    words = _words(name).split()
    is_qualified = 1 < len(words) <= 4 and not _is_metadata(name)
    return _RANKS.get(header_key(name), _RANKS.get(words[-1]) if is_qualified else None)


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower().strip()


def _is_metadata(name: str) -> bool:
    return bool(_METADATA.search(_words(name)))


def _is_prose(value: object) -> bool:
    if not isinstance(value, str) or len(words := value[:1000].split()) < FEWEST_WORDS:
        return False
    # Names are capitalised, and the items of a list end in separators.
    return 2 * sum(word.isalpha() and word.islower() for word in words) > len(words)


def _may_hold_prose(value: object) -> bool:
    return isinstance(value, dict | list) or _is_prose(value)


def _texts(value: object) -> Iterator[str]:
    """Yield the texts in a JSON value. Of a comment with an author and a date, only its body."""
    waiting = [value]
    while waiting:  # JSON may be nested deeper than Python can recurse
        if isinstance(value := waiting.pop(), dict):
            items = list(value.values())
            named, others = _prose_places(tuple(value))
            if named or "type" in value:
                others = [at for at in others if _may_hold_prose(items[at])]
                items = [items[at] for at in named + others]
            waiting += reversed(items)
        elif isinstance(value, list):
            waiting += reversed(value)
        elif value is not None and not isinstance(value, bool):
            yield str(value)
