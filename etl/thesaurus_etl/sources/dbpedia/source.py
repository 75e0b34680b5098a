"""DBpedia's abstracts and redirects: Wikipedia's lead sections, one triple or quad a line."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from thesaurus_etl.io.dumps import cut_short, nothing_in_language, parse_lines
from thesaurus_etl.records import Meaning, Record, Sense, WordLink
from thesaurus_etl.sources.dbpedia.disambiguation import QUALIFIERS, without_disambiguation
from thesaurus_etl.sources.source import Reading, Source

_ABSTRACT = ("/ontology/abstract", "/property/abstract", "rdf-schema#comment")
_REDIRECT = ("/ontology/wikiPageRedirects", "/property/redirect")

# Looser than N-Triples, which published dumps break with quotes and spaces in IRIs.
_STATEMENT = re.compile(
    r"""\s*<(?P<subject>[^>]+)>\s*<(?P<predicate>[^>]+)>\s*
    (?: <(?P<object>[^>]+)>
      | "(?P<text>[^\r]*)" (?: @(?P<language>[A-Za-z]+)[\w-]* | \^\^<[^>]+> )? )
    \s*(?:<[^>]+>\s*)?\.\s*""",
    re.VERBOSE,
)
_RESOURCE = re.compile(r"https?://(?:([\w-]+)\.)?dbpedia\.org/resource/(.+)")
_QUALIFIED = re.compile(r"(.+?) \(([^()]+)\)")
_ESCAPE = re.compile(
    r"\\u[Dd][89ABab]\w\w\\u[Dd][C-Fc-f]\w\w|\\u[0-9A-Fa-f]{4}|\\U[0-9A-Fa-f]{8}|\\.?"
)
_ESCAPED = dict(zip("tbnrf\"'\\", "\t\b\n\r\f\"'\\", strict=True))
_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_OTHER_NAMESPACES = ("Category:", "File:", "Template:", "Wikipedia:", "Portal:")


class DBpedia(Source, kw_only=True, frozen=True):
    licence: str = "CC BY-SA 3.0 (DBpedia, from Wikipedia)"

    def origin(self) -> str:
        return f"DBpedia in {super().origin()}"

    def records(self, reading: Reading) -> Iterator[Record]:
        ids = count(1)
        for path in self.files(reading):
            yield from _read(path, reading, self.text_encoding, ids)


def _read(path: Path, reading: Reading, encoding: str, ids: Iterator[int]) -> Iterator[Record]:
    unfinished = False

    def parse(line: bytes) -> list[Record] | None:
        nonlocal unfinished
        if not line.startswith(b"#"):
            return _records(line.decode(), reading.language, ids)
        if line.startswith((b"# started", b"# completed")):
            unfinished = line.startswith(b"# started")
        return None

    records = None
    for records in parse_lines(path, parse, reading.rejects, "a DBpedia dump", encoding):
        yield from records
    if unfinished:
        raise cut_short(path, "it has a '# started' line but no '# completed' line")
    if records is None:
        raise nothing_in_language(path, "abstracts or redirects", reading.language)


def _records(line: str, language: str, ids: Iterator[int]) -> list[Record] | None:
    statement = _STATEMENT.fullmatch(line)
    if statement is None:
        raise ValueError("not a triple or quad with full IRIs")
    subject = unescape(statement["subject"])
    edition, title = _edition_and_title(subject)
    is_in_language = (statement["language"] or edition).lower() == language
    if not is_in_language or title.startswith(_OTHER_NAMESPACES):
        return None
    word, topics = _word_and_qualifier(title)
    if statement["predicate"].endswith(_REDIRECT) and statement["object"]:
        _, target_title = _edition_and_title(unescape(statement["object"]))
        target, of_target = _word_and_qualifier(target_title)
        # "Mercury (singer)" redirects one sense only, and a link would hold for all of them.
        if topics or word == target or QUALIFIERS.intersection(of_target):
            return []
        return [WordLink(word, "redirect", target)]
    if statement["predicate"].endswith(_ABSTRACT) and statement["text"]:
        gloss = without_disambiguation(" ".join(unescape(statement["text"]).split()))
        if not gloss or QUALIFIERS.intersection(topics):
            return []
        uri = None if _NOT_IN_AN_IRI.search(subject) else subject
        meaning = Meaning(next(ids), "noun", gloss, [], topics, [], uri)
        return [meaning, Sense(word, meaning.id, 2 if topics else 1)]
    return None


def _edition_and_title(iri: str) -> tuple[str, str]:
    resource = _RESOURCE.fullmatch(iri)
    if resource is None:
        raise ValueError(f"<{iri[:100]}> is not a DBpedia resource")
    return resource[1] or "en", unquote(resource[2]).replace("_", " ")


def _word_and_qualifier(title: str) -> tuple[str, list[str]]:
    qualified = _QUALIFIED.fullmatch(title)
    return (qualified[1], [qualified[2].lower()]) if qualified else (title, [])


def unescape(text: str) -> str:
    """Undo the escapes in one pass, so that an escaped backslash does not start another escape."""
    return _ESCAPE.sub(_character, text) if "\\" in text else text


def _character(match: re.Match[str]) -> str:
    escape = match[0]
    try:
        if len(escape) <= 2:
            return _ESCAPED[escape[1:]]
        if escape[1] == "U":
            return bytes.fromhex(escape[2:]).decode("utf-32-be")
        # Old dumps write a character beyond U+FFFF as two UTF-16 halves.
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be")
    except (KeyError, ValueError):
        raise ValueError(f"broken escape {escape}") from None
