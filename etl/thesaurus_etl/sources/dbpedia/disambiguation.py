"""Recognises Wikipedia's disambiguation pages, which list a title's meanings and define none.

Articles use their verbs too ("Stained glass can refer to coloured glass"), so wording counts only
where it leads into a list. The English, German and French wordings are known.
"""

import re

# What the editions put in brackets after the title of such a page.
QUALIFIERS = {"disambiguation", "begriffsklärung", "homonymie"}
OPENING, LONGEST_LEAD_IN = 500, 150  # characters


def _any(*patterns: str, then: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)}){then}", re.IGNORECASE)


_WORDS = r"(?:,? [\w'’-]+){0,7}"
_SEVERAL = (
    r"(?:(?:any |one |either )(?:of )?)?(?:several|various|many|multiple|numerous|different"
    r"|a (?:number|variety) of|the following|(?:die )?(?:mehrere|verschiedene|folgende)[nrs]?"
    r"|plusieurs|différente?s|diverse?s?)"
)
_MAY = r"(?:may|can|could|might)(?: also| often| most| \w+ly){0,2}"
_PEUT = r"(?:peut|peuvent|pouvant)(?: aussi| \w+ment)?"

# These lead into a list of meanings, whatever follows the colon.
_LEAD_IN = _any(
    rf"{_MAY} (?:refers?(?: \w+ly)?(?: to)?|be used (?:for|to refer to)|mean|stand for|denote"
    "|signify|designate)",
    r"(?:also|often|commonly|usually|primarily|generally) refers? to",
    r"(?:steht|stehen)(?: \w+){0,4} für|bezeichnet|bezeichnen|bezieht sich auf",
    rf"(?:kann|können){_WORDS} (?:bedeuten|stehen|beziehen(?: auf)?)",
    rf"{_PEUT} (?:désigner|signifier|(?:correspondre|faire référence|référer|renvoyer"
    r"|se référer|se rapporter) (?:à|aux?))",
    r"désigne|fait référence à",
    rf"(?:(?:is|was) (?:the|a) (?:\w+ )?name|(?:ist|war) (?:der|ein) \w*name|est le (?:nom|titre))"
    rf" (?:(?:of|for|shared by|given to|von|für|de) )?(?={_SEVERAL} )\S+{_WORDS}",
    r"(?:ist|war) der \w*name von|heißen|hießen",
    r"ist (?:die|eine) Abkürzung (?:für|von)",
    rf"(?:has|have|hat|a) {_SEVERAL} (?:\w+ )?(?:meanings|Bedeutungen|sens|significations)",
    then=rf"(?:,? (?:either|notamment|unter anderem|u\. ?a\.|including|{_SEVERAL}{_WORDS}))?$",
)
# These do so only where they are all that the abstract says.
_VAGUE_LEAD_IN = _any(
    rf"{_MAY} (?:be|represent|indicate)|refers? to|stands for|means|is|are",
    r"is (?:the name of|an? (?:abbreviation|acronym|initialism) (?:for|of))",
    rf"(?:have been named|have borne the name|were named){_WORDS}",
    rf"ist|sind|sein|heißt|bedeutet|est|{_PEUT} être|signifie",
    then=rf"(?: {_SEVERAL}{_WORDS})?$",
)
_BEARERS = _any(
    rf"(?:people|persons|bearers){_WORDS} (?:includes?|are)|(?:borne|shared) by",
    r"Namensträger(?:innen)?(?: sind)?|(?:porté|partagé)e? (?:notamment )?par",
    then=rf"(?: {_SEVERAL}{_WORDS})?$",
)
_SAYS_SEVERAL = _any(
    rf"{_SEVERAL} (?:\w+ )?(?:things|meanings|topics|people|places|Bedeutungen|Personen|Orten?"
    r"|choses|sens|significations|personnes|lieux)\.$"
)
_SAYS_A_WORD = _any(r"term|word|name|Begriff|Bezeichnung|Wort|terme|mot|nom", then=r"\b")
_SAYS_A_NAME = _any(
    r"is (?:both )?an? (?:[\w-]+ ){0,3}(?:(?:sur)?name\b(?! for| of (?!\w+ origin))"
    "|abbreviation|acronym|initialism)",
    r"ist (?:ein|eine) (?:[\w-]+ ){0,3}(?:(?:Familien|Nach|Vor|Orts)name|Abkürzung)",
    r"est une? (?:nom de famille|nom propre|patronyme|prénom|toponyme|sigle|abréviation|acronyme)",
)
_NOTICE = _any(
    "this disambiguation page", "ist eine Begriffsklärungsseite", "cette page d['’]homonymie"
)
_COPULA = _any("is|are|was|were|ist|sind|war|waren|est|sont|était", then=r"\b")
_LIST_START = re.compile(r"[:*•]")
_TO_LAST_SENTENCE = re.compile(r"""(?:\S+ ){3}.*(?:[^\W\dA-Z]{3}|\d\d|[)"”»]) ?\.(?= [A-ZÀ-Ý])""")


def without_disambiguation(abstract: str) -> str:
    """The abstract less a closing list of its title's other meanings. Empty if that is all."""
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
