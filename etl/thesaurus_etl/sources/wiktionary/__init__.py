"""Wiktionary, as kaikki.org's JSON Lines or as the XML dump."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from thesaurus_etl.extras import missing_extra
from thesaurus_etl.io.dumps import nothing_in_language
from thesaurus_etl.io.files import open_binary
from thesaurus_etl.records import Record
from thesaurus_etl.sources.source import Reading, Source
from thesaurus_etl.sources.wiktionary.entries import Entry, read_kaikki
from thesaurus_etl.sources.wiktionary.meanings import Converter


class Wiktionary(Source, kw_only=True, frozen=True):
    licence: str = "CC BY-SA 4.0 (Wiktionary contributors)"

    def origin(self) -> str:
        return f"Wiktionary in {super().origin()}"

    def records(self, reading: Reading) -> Iterator[Record]:
        converter = Converter(reading.language)
        for path in self.files(reading):
            entry = None
            for entry in self._entries(path, reading):
                yield from converter.records(entry)
            if entry is None:
                raise nothing_in_language(path, "Wiktionary entries", reading.language)

    def _entries(self, path: Path, reading: Reading) -> Iterator[Entry]:
        # Parts of a dump have names like pages-articles1.xml-p1p1500000.bz2, so look inside.
        with open_binary(path) as file:
            start = file.read(100).removeprefix(codecs.BOM_UTF8).lstrip()
        if start.startswith(b"<"):
            try:
                from thesaurus_etl.sources.wiktionary.pages import read_pages
            except ModuleNotFoundError:
                raise missing_extra("wikitext", f"Reading {path}") from None
            return read_pages(path, reading.language)
        return read_kaikki(path, reading, self.text_encoding)
