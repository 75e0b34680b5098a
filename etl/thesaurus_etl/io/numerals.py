"""Numbers as they are written in different countries: 1,234.5 and 1.234,5 and 1 234,5."""

import re

_AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_NUMBERS = {
    mark: re.compile(
        rf"""(?P<sign>[-+−]?)
        (?P<whole> \d* | [1-9]\d{{0,2}} (?:[{other}'’\s]\d{{2,3}})* [{other}'’\s]\d{{3}} (?![eE]))
        (?:[{mark}] (?P<fraction>\d*))?
        (?P<exponent> [eE][-+]?\d+)?""",
        re.VERBOSE,
    )
    for mark, other in (".,", ",.")
}


def is_ambiguous(text: str) -> bool:
    """Whether this is like 1,234 or 1.234, which is a different number in different countries."""
    return _AMBIGUOUS.fullmatch(text) is not None


def decimal_mark(text: str) -> str | None:
    """The decimal mark of whoever wrote this number, if the number shows it."""
    if text.isdecimal():
        return None
    marks = [mark for mark, pattern in _NUMBERS.items() if pattern.fullmatch(text)]
    return marks[0] if len(marks) == 1 else None


def parse_number(text: str, mark: str | None) -> float | None:
    """The number written with this decimal mark, or as a whole number when there is none."""
    if text.isdecimal():
        return float(text)
    match = _NUMBERS[mark or ("," if "." in text else ".")].fullmatch(text)
    if not match or not (match["whole"] or match["fraction"]):
        return None
    sign, whole, fraction, exponent = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    return float(f"{sign.replace('−', '-')}{digits}.{fraction}{exponent}")
