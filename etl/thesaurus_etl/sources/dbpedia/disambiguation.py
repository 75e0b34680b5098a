"""Recognises Wikipedia's disambiguation pages, which list a title's meanings and define none.

Articles use their verbs too ("Stained glass can refer to coloured glass"), so wording counts only
where it leads into a list. The wordings of all languages are tried on every abstract.
"""

import re

from thesaurus_etl.text.languages import LANGUAGES
from thesaurus_etl.text.languages.language import DisambiguationWording

OPENING, LONGEST_LEAD_IN = 500, 150  # characters
_WORDS = r"(?:,? [\w'’-]+){0,7}"
_WORDINGS = [each.disambiguation for each in LANGUAGES.values() if each.disambiguation]
QUALIFIERS = {wording.qualifier for wording in _WORDINGS}
# Each field matches what it does in any language.
_ANY = DisambiguationWording(*(f"(?:{'|'.join(field)})" for field in zip(*_WORDINGS, strict=True)))


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(r"\b" + pattern.replace("WORDS", _WORDS), re.IGNORECASE)


_LEAD_IN = _compiled(
    f"(?:{_ANY.lead_in}"
    rf"|{_ANY.is_the_name} (?:{_ANY.of} )?(?={_ANY.several} )\S+WORDS"
    rf"|{_ANY.has} {_ANY.several} (?:\w+ )?{_ANY.meanings})"
    f"(?:,? (?:{_ANY.including}|{_ANY.several}WORDS))?$"
)
_VAGUE_LEAD_IN = _compiled(f"{_ANY.vague_lead_in}(?: {_ANY.several}WORDS)?$")
_BEARERS = _compiled(f"{_ANY.bearers}(?: {_ANY.several}WORDS)?$")
_SAYS_SEVERAL = _compiled(rf"{_ANY.several} (?:\w+ )?(?:{_ANY.meanings}|{_ANY.things})\.$")
_SAYS_A_WORD = _compiled(rf"{_ANY.word}\b")
_SAYS_A_NAME = _compiled(_ANY.is_a_name)
_NOTICE = _compiled(_ANY.notice)
_COPULA = _compiled(rf"{_ANY.copula}\b")
_LIST_START = re.compile(r"[:*•]")
_TO_LAST_SENTENCE = re.compile(r"""(?:\S+ ){3}.*(?:[^\W\dA-Z]{3}|\d\d|[)"”»]) ?\.(?= [A-ZÀ-Ý])""")


def without_disambiguation(abstract: str) -> str:
    """Remove a closing list of the title's other meanings, which may be the whole abstract."""
    if _NOTICE.search(abstract[:40]) or _NOTICE.search(abstract[-LONGEST_LEAD_IN:]):
        return ""
    stops = [found.start() for found in _LIST_START.finditer(abstract, 0, OPENING)]
    if len(abstract) < OPENING and not stops:  # a dump may lose the colon with the list
        is_sentence = abstract.endswith(".") and not abstract.endswith("..")
        if not is_sentence or _SAYS_SEVERAL.search(abstract):
            stops = [len(abstract.rstrip(" .…"))]
    for stop in stops:
        head, rest = abstract[:stop].rstrip(), abstract[stop:].lstrip(" :.…")
        start = max(len(head) - LONGEST_LEAD_IN, 0)
        sure = _LEAD_IN.search(head, start)
        bearers = _BEARERS.search(head, start)
        lead_in = sure or bearers or _VAGUE_LEAD_IN.search(head, start)
        if not lead_in or head.count("(") > head.count(")"):
            continue
        before, is_last = head[: lead_in.start()], rest[:1] in ("", "*", "•")
        if _SAYS_A_NAME.search(before) and (sure or bearers):
            return ""
        if sentences := _TO_LAST_SENTENCE.match(before + lead_in[0][:1]):
            return sentences[0] if sure and is_last else abstract
        defines = _COPULA.search(before) and not (sure and _SAYS_A_WORD.search(before))
        if (sure or is_last) and not defines:
            return ""
    return abstract
