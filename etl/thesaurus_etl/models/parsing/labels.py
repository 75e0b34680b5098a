"""Maps the labels of several parsers and taggers onto those of the paper."""

import re

# MaltParser's type: the labels of Universal Dependencies | spaCy's English | spaCy's German.
# Letter case matters: MaltParser's AMOD modifies an adjective, whereas `amod` is one.
_TABLE = {
    "NMOD": "nmod amod compound nummod det appos acl flat clf | poss relcl predet"
    " | nk ag pg mnr app pnc nmc rc adc",
    "SBJ": "nsubj csubj | nsubjpass csubjpass | sb sp",
    "OBJ": "obj ccomp | dobj | oa oa2 og",
    "IOBJ": "iobj | dative | da",
    "COORD": "conj | | cj",
    "AMOD": " | quantmod | ams",
    "ADV": "advmod obl advcl | npadvmod prep | mo op cvc",
    "VMOD": "xcomp mark | neg | cp pm ng",
    "PRN": "parataxis | meta | par rs",
    "P": "punct",
    "PMOD": "case | pobj pcomp | ac",
    "CC": "cc | preconj | cd ju cm",
    "VC": "aux cop | auxpass | oc",
    "PRD": " | attr acomp oprd | pd",
    "PRT": "compound:prt | prt | svp",
    "LGS": "obl:agent | agent | sbp",
    "EXP": "expl | | ep ph re",
    "CLF": "advcl:cleft",
    "GAP": "orphan",
    "DEP": "",  # and every label that is not listed
    "ROOT": "root",
}
TYPES = list(_TABLE)
# So ordered that each of the paper's sets, of 6, 9 and 21 types, is the first so many.
_TYPE_OF = {
    label: number
    for number, (name, labels) in enumerate(_TABLE.items())
    for label in [name, *labels.replace("|", " ").split()]
}
ADV, AMOD, DEP = map(TYPES.index, ("ADV", "AMOD", "DEP"))

UNTAGGED, NOUN, VERB, ADJECTIVE, OTHER = range(5)
# Universal Dependencies, Penn, STTS and TreeTagger's French tags. Groups count as above.
_TAGS = re.compile(r"(N(?!UM)|PROPN)|(V)|(JJ|ADJ)|(.)", re.IGNORECASE)


def dependency_type(label: str) -> int:
    """Find a label's place in TYPES. An unlisted subtype, such as `nmod:poss`, has its type's."""
    return _TYPE_OF.get(label, _TYPE_OF.get(label.partition(":")[0], DEP))


def word_class(tag: str) -> int:
    match = _TAGS.match(tag)
    return (match and match.lastindex) or UNTAGGED
