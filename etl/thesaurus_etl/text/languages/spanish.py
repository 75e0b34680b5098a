"""Spanish."""

from thesaurus_etl.text.languages.language import Language

SPANISH = Language(
    name="Spanish",
    deriving_suffixes="ar er ir ado ido ación ición amiento imiento ador ante able al idad mente",
)
