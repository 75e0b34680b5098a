"""What we know of each language. To add one, write its module and list it in `LANGUAGES`.

Even a build with nothing to do imports this, so it must import nothing slow, such as NumPy.
"""

from thesaurus_etl.text.languages.english import ENGLISH
from thesaurus_etl.text.languages.french import FRENCH
from thesaurus_etl.text.languages.german import GERMAN
from thesaurus_etl.text.languages.italian import ITALIAN
from thesaurus_etl.text.languages.language import Language
from thesaurus_etl.text.languages.portuguese import PORTUGUESE
from thesaurus_etl.text.languages.spanish import SPANISH

LANGUAGES = {
    "en": ENGLISH,
    "de": GERMAN,
    "fr": FRENCH,
    "es": SPANISH,
    "it": ITALIAN,
    "pt": PORTUGUESE,
}
_UNKNOWN = Language(name="")


def language_of(code: str) -> Language:
    """Find a language by its code. One that is not listed has the default of every field."""
    return LANGUAGES.get(code, _UNKNOWN)
