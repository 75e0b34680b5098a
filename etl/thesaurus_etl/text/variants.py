"""Tells when two terms are one, spelt or arranged differently."""

import re
from functools import cache
from itertools import accumulate

from thesaurus_etl.text.cues import Cue, language_of
from thesaurus_etl.text.normaliser import lemmas, stop_words

# Where an alternation also tells words apart (timbre, timber), the stems that take it are listed.
_ALTERNATIONS = {
    "en": [
        (r"(?<=\w[bcdgimnpv]|ol|al|rl)our(?!n|ce|se|t|ge)(?<!scour)(?<!^amour)", "or"),
        (r"(?<=\w{3})([iy])s(?=(e|ed|er|ing|able|ation|ational)$)", r"\1z"),
        (r"(cent|met|lit|theat|fib|calib|spect|lust|sab|somb|mit|scept|och|meag)re$", r"\1er"),
        (r"^(h|an|p|arch|pal|gyn|f|c|medi|orthop|encyclop|leuk|isch|an?)ae(?=\w{3})", r"\1e"),
        (r"aemi", "emi"),
        (r"^ae(?=sth|ti|on|ther)|^oe(?=str|soph|dem)|(?<=^f)oe(?=t)|(?<=rrh)oe", "e"),
        (r"(vel|del|bel|nal|cel|uel|nel|sel|wel)l(?=(ing|ed|er|or)$)", r"\1"),
        (r"(catal|anal|dial|homol)ogue", r"\1og"),
        (r"(def|off|lic|pret)ence", r"\1ense"),
        (r"disc$", "disk"),
        (r"^grey(?=$|scale|body)", "gray"),
        (r"sulph", "sulf"),
        (r"gramme$", "gram"),
        (r"(?<=dg)ement", "ment"),
        (r"^aluminium", "aluminum"),
        (r"^artefact", "artifact"),
        (r"^sceptic", "skeptic"),
        (r"^mould", "mold"),
        (r"^ageing", "aging"),
        (r"^manoeuvre", "maneuver"),
    ],
    "de": [
        ("ß", "ss"),
        ("ä", "ae"),
        ("ö", "oe"),
        ("ü", "ue"),
        ("ph(?=on|ot|ie|ik)", "f"),
        ("(?<=en)ti(?=al|ell)", "zi"),
    ],
    "fr": [("œ", "oe"), ("æ", "ae"), ("î", "i"), ("(?<=[oaî])û|û(?=l)", "u"), ("^clef$", "clé")],
}
# Words that only look like another spelling of something.
_LOOKALIKES = """
    maße buße recover resign recreation recreate reform resort release resent represent reserve
    relay repress retreat refuse recount remark research coop unionized greenhouse blackbird
    blackboard bluebird highway gentleman shorthand longhand everyday notable therapist
"""
_DISTINCT = frozenset(_LOOKALIKES.split())
# A glass of wine is not a wine glass, nor a line of credit always a credit line.
_HOLDERS = """
    bag barrel bottle bowl box can case cup glass jar piece pot sheet tank field body house part
    number point way head line order
"""
_DESIGNATION = re.compile(r"\w|[ivx]{1,4}[abc]?|\d\S*|\W+")  # vitamin D, supernova Ia


@cache
def _alternations(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), plain) for pattern, plain in _ALTERNATIONS.get(language, [])]


def respelt(word: str, language: str) -> str:
    """
    >>> respelt("colourisation", "en")
    'colorization'
    """
    if word not in _DISTINCT:
        for pattern, plain in _alternations(language):
            word = pattern.sub(plain, word)
    return word


def is_respacing(words: list[str], others: list[str], hyphenated: bool, language: str) -> bool:
    """Whether `others` runs some of `words` together without making another word of them."""
    cuts, other_cuts = (list(accumulate(map(len, each), initial=0)) for each in (words, others))
    if not set(other_cuts) <= set(cuts):
        return False
    for joined, start in zip(others, other_cuts, strict=False):
        pieces = words[cuts.index(start) : cuts.index(start + len(joined))]
        if len(pieces) == 1:
            continue
        has_stop_word = not hyphenated and not stop_words(language).isdisjoint(pieces)
        has_letter = any(len(piece) == 1 and piece != "e" for piece in pieces)
        is_word = joined in lemmas(language) or len(joined) < 3
        if joined in _DISTINCT or (is_word and (has_stop_word or has_letter)):
            return False
        if sum(piece[0].isdigit() or piece[-1].isdigit() for piece in pieces) > 1:
            return False
    return True


def rearranged(key: str, language: str) -> str | None:
    """
    >>> rearranged("formation of star", "en")
    'star formation'
    """
    before, link, after = key.partition(" of ")
    if language != "en" or not link or head(before, language) in _HOLDERS.split():
        return None
    return None if " " in before else f"{after.removeprefix('the ')} {before}"


def head(key: str, language: str) -> str:
    """The word that says what kind of thing a term is.

    >>> [head(key, "en") for key in ("x ray binary", "speed of light", "vitamin d")]
    ['binary', 'speed', 'vitamin']
    """
    traits, words = language_of(language), key.split() or [key]
    if len(words) == 1:
        return words[0]
    prepositions = _prepositions(language)
    # "Line of sight velocity" cannot be told from "line of stellar descent" by its key alone.
    end = next((at for at, word in enumerate(words[1:-1], 1) if word in prepositions), len(words))
    nouns = [word for word in words[:end] if not _DESIGNATION.fullmatch(word)] or words[:end]
    return nouns[0 if traits.head_first else -1]


@cache
def _prepositions(language: str) -> set[str]:
    cues = language_of(language).cues
    return {word for cue in (Cue.PREPOSITION, Cue.LINK) for word in cues.get(cue, "").split()}
