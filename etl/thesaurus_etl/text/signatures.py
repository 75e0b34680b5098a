"""Reads the line that heads an entry of a software manual."""

import re

# These are words of programming, whatever the manual's language.
KINDS = (
    "class|exception|module|package|function|method|classmethod|staticmethod|attribute|property"
    "|decorator|type|struct|enum|union|macro|typedef|interface|command|setting|option|directive"
)
_SIGNATURE = re.compile(
    r"(?P<before>(?:[a-z_\d]+ |\w+ (?=\*)){0,3})[*@]{0,2}(?P<path>[^\W\d]\w*(?:\.\w+)*)"
    r"(?P<after>(?:\(| \( | \(\)).*|(?: =|:) .+)?"
)
_KIND = re.compile(f"(?:{KINDS}) $")


def declared_names(line: str) -> list[str]:
    """List the names that a signature declares, the most qualified first.

    >>> declared_names("class farm.store.Silo(height, *, dry=True)")
    ['farm.store.Silo', 'store.Silo', 'Silo']
    >>> declared_names("exception SiloFull"), declared_names("tall silo")
    (['SiloFull'], [])
    """
    if not (found := _SIGNATURE.fullmatch(line.removesuffix("[source]"))):
        return []
    parts, is_called = found["path"].split("."), (found["after"] or "").lstrip()[:1] == "("
    if is_called or _KIND.search(found["before"]) or (len(parts) > 1 and not found["before"]):
        return [".".join(parts[first:]) for first in range(len(parts))]
    return []


def is_identifier(name: str) -> bool:
    """Tell a name in code, such as `max_age` or `KeyError`, from a word."""
    return bool(re.search(r"_|\w\w\.\w|[a-z][A-Z]|[A-Z]{2}[a-z]{2}", name))
