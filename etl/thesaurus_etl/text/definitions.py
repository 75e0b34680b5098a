"""What the wording of an English definition says about its headword."""

import re

from thesaurus_etl.text.normaliser import stop_words

_LEAD_IN = re.compile(
    r"(?:\([^)]*\) *)?(?:(?:any|one|either|each) of (?:the )?)?"
    r"(?:(?:an?|the|any|various|several|numerous|many|two|three) )*"
    r"(?:(?:\w+ )?(?:type|kind|sort|form|class|variety|species|genus|breed|member)s? of "
    r"(?:an? |the )?)?",
    re.IGNORECASE,
)
_COPULA = re.compile(r" (?:is|are|was|were) (?=an? |the |any |one of )")
_PLAIN = re.compile(r"(?:(?:an?|the|to) )?([\w' -]+?)\.?", re.IGNORECASE)
_PHRASE = re.compile(r"[\w' -]*")
_PARTICIPLES = {
    "made",
    "found",
    "known",
    "seen",
    "held",
    "worn",
    "built",
    "given",
    "grown",
    "drawn",
}


def equivalents(definition: str) -> list[str]:
    """The parts of a definition that are short enough to be another term.

    >>> equivalents("Lacking warmth of feeling; aloof, distant.")
    ['aloof', 'distant']
    """
    found = []
    for clause in definition.split(";"):
        pieces = [_PLAIN.fullmatch(piece.strip()) for piece in clause.split(",")]
        if all(piece and piece[1].count(" ") < 3 for piece in pieces):
            found += [piece[1] for piece in pieces if piece]
    return found


def genus(definition: str, is_sentence: bool) -> list[str]:
    """The words of the noun phrase that names what kind of thing is defined.

    >>> genus("Any of various small stars having a high density.", False)
    ['small', 'stars']
    """
    if is_sentence:
        definition = "".join(_COPULA.split(definition, maxsplit=1)[1:])
    rest = definition[_LEAD_IN.match(definition).end() :]  # type: ignore[union-attr]
    phrase = _PHRASE.match(rest)[0]  # type: ignore[index]
    words: list[str] = []
    for word in phrase.split():
        is_clause = word.endswith(("ed", "ing")) or word in _PARTICIPLES
        if word.lower() in stop_words("en") or (words and (is_clause or word.endswith("ly"))):
            # "A large and bright star" has its genus further on.
            return [] if word in ("and", "or") else words
        words.append(word)
    return [] if rest[len(phrase) :].startswith(",") and len(words) < 2 else words
