"""Princeton WordNet, and other wordnets as database files or WN-LMF."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import force_setattr

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.resources import fetch
from thesaurus_etl.records import Record
from thesaurus_etl.sources.source import Reading, Source
from thesaurus_etl.sources.wordnet.database import FILE_NAMES, read_database
from thesaurus_etl.sources.wordnet.lmf import read_lmf
from thesaurus_etl.text.languages import language_of

PRINCETON_LICENCE = "WordNet 3.0 licence (Princeton University)"


class WordNet(Source, kw_only=True, frozen=True):
    """With no `path`, Princeton WordNet 3.0."""

    licence: str = PRINCETON_LICENCE

    def __post_init__(self) -> None:
        if self.patterns and self.licence == PRINCETON_LICENCE:
            force_setattr(self, "licence", "as stated in its files")

    def origin(self) -> str:
        return f"Wordnet in {super().origin()}" if self.patterns else "Princeton WordNet 3.0"

    def files(self, reading: Reading) -> list[Path]:
        if self.patterns:
            found = super().files(reading)
        elif language_of(reading.language).has_default_wordnet:
            found = sorted(fetch("wordnet").iterdir())
        else:
            raise UserError(
                f"Princeton WordNet is English only, and the language is '{reading.language}'."
                " Set `path` to a wordnet of that language in WN-LMF, or remove this source."
            )
        return [file for file in found if file.name in FILE_NAMES] or found

    def records(self, reading: Reading) -> Iterator[Record]:
        files = self.files(reading)
        if files[0].name not in FILE_NAMES:
            return read_lmf(files, reading)
        folder, *others = sorted({file.parent for file in files})
        if others:
            raise UserError(
                f"{folder} and {others[0]} each hold a wordnet. Give each a source of its own."
            )
        return read_database(folder, reading.rejects, self.text_encoding)
