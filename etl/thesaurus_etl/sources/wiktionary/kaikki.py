"""Reads wiktextract's JSON Lines, raw or post-processed, as kaikki.org publishes them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from thesaurus_etl.io.dumps import parse_lines
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.wiktionary.entries import Entry


class _Heading(msgspec.Struct, gc=False):
    """Decoding only this checks a line's syntax but builds nothing for the rest of it."""

    lang_code: str = ""
    redirect: str = ""


def read_kaikki(path: Path, reading: Reading, encoding: str) -> Iterator[Entry]:
    decode_heading = msgspec.json.Decoder(_Heading).decode
    decode_entry = msgspec.json.Decoder(Entry).decode

    def parse(line: bytes) -> Entry | None:
        try:
            heading = decode_heading(line)
            if heading.lang_code == reading.language:
                return decode_entry(line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(error) from None
        if not (heading.lang_code or heading.redirect):
            raise ValueError("an entry needs a `lang_code`")
        return None

    return parse_lines(path, parse, reading.rejects, "kaikki.org's JSON Lines", encoding)
