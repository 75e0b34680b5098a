"""The forms in which spellings are compared. SQL has a twin of each, in 4_spellings.sql."""

import re
import unicodedata

SEPARATORS = re.compile(r"""[\t-\r !"$%&'()*,./:;<=>?@\[\\\]^_`{|}~‐–—‘’“”«»„-]+""")
_MARKS = re.compile("[\u0300-\u036f\xad]")


def words(text: str) -> list[str]:
    """Split a text into words without case, accents or punctuation."""
    folded = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower().replace("ς", "σ")
    return [word for word in SEPARATORS.split(folded) if word]


def lookup(key: str) -> str:
    """Give one form to "dark matter", "Dark-Matter" and "darkmatter"."""
    return "".join(words(key))


_SIGN = re.compile(
    r"""
      [#$%*+<=>@^|~¢-¥§¬°-³¹×÷‰⁰-⃏←-⋿☀-⛿]
    | (?<![ -])-(?=[/)]|[,.;:?!"]*(?:[ ]|$)) | -$ | (?<![^ (])-(?![ -])    # Rh-, but not x-ray
    | (?<![A-Za-z][sS])'(?=['/)]|[,.;:?!"]*(?:[ ]|$))    # 5', but not 5'-UTR or workers'
    | (?<![^ (])\.(?=[A-Za-z0-9])    # .NET
    """,
    re.VERBOSE,
)
_ONE_FORM = str.maketrans("‐‑–−’′″", "----'''")


def signs(text: str) -> str:
    """List the symbols that tell a text from its bare words.

    >>> [signs(text) for text in ("CD4+ CD8− cell", "Z′", "x-ray", "1,2-diol (pure)")]
    ['+-', "'", '', '']
    """
    return "".join(_SIGN.findall(text.translate(_ONE_FORM)))
