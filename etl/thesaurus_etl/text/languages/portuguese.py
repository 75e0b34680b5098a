"""Portuguese."""

from thesaurus_etl.text.languages.language import Language

PORTUGUESE = Language(
    name="Portuguese",
    deriving_suffixes="ar er ir ado ido ação ição amento imento ador ante ável al idade mente",
)
