"""Italian."""

from thesaurus_etl.text.languages.language import Language

ITALIAN = Language(
    name="Italian",
    deriving_suffixes="are ere ire ato ito azione amento imento atore ante abile ale ità mente",
)
