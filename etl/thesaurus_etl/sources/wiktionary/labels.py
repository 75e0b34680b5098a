"""Sorts a sense's labels into topics and usage, and drops the grammatical and regional ones."""

import re
from functools import lru_cache

from thesaurus_etl.text.strings import word_set

_USAGE = {
    label: label
    for label in word_set(
        "archaic childish colloquial dated derogatory dialectal euphemistic figurative formal"
        " historical humorous informal ironic jargon literary neologism nonce nonstandard"
        " obsolete offensive poetic proscribed rare regional sarcastic slang uncommon vulgar"
    )
} | {
    "colloquially": "colloquial",
    "dialect": "dialectal",
    "dialects": "dialectal",
    "dismissive": "derogatory",
    "obsolescent": "dated",
    "cant": "slang",
    "euphemism": "euphemistic",
    "figuratively": "figurative",
    "historic": "historical",
    "jocular": "humorous",
    "metaphoric": "figurative",
    "metaphorically": "figurative",
    "pejorative": "derogatory",
    "slur": "offensive",
}
_FIELDS_LIKE_USAGE = re.compile(r"(formal|historical|literary) (lang|ling|logic|theory|crit)")

# Any editor can invent a field label, so it is the other labels that are listed.
_NOT_OF_A_TOPIC = word_set(
    "a also an and as at but by chiefly especially etc except for from generally in mainly more"
    " mostly no not now of often on only or originally outside possibly rarely sometimes"
    " specifically the to typically used usually very when with without"
    " abbreviation absolute acronym adjective adverb affectionate ambitransitive attributive"
    " auxiliary capitalized collective combination comparable comparative conjunctive copulative"
    " countable defective degree diminutive ditransitive duration emphatic endearing english"
    " ergative extension feminine focus form frequency general gerund heading hyperbole"
    " hyperbolic hypercorrect idiom idiomatic imperative impersonal impolite including initialism"
    " intensifier interrogative intransitive invariable location manner masculine modal negative"
    " neuter noun onomatopoeia participle particle passive personal physical plural plurale"
    " postpositive predicative reciprocal reflexive relational relative sense sequence singular"
    " spelling stative substantive superlative transitive uncomparable uncountable use verb"
    " among imprecise inexact meiosis most northern phrase present pronoun southern subjunctive"
)
# A label that ends in a capitalised word names a region, unless it ends like these.
_CAPITALISED_TOPIC = re.compile(
    r"(ism|ity|Islam|Internet|Bible|Church|Wicca|Unix|GUI|LGBTQ?|RPG|^Ancient \w+)$"
)
_ADVERB = re.compile(r"(ally|arily|ely|dly|gly|nly|wly|tly|rly)\b")
_SHORT_NAMES = {
    "comptheory": "computing theory",
    "heraldiccharge": "heraldry",
    "legal": "law",
    "math": "mathematics",
    "maths": "mathematics",
    "medical": "medicine",
    "scifi": "science fiction",
}
_WORD = re.compile(r"[^\W_]+")
LONGEST_TOPIC = 4


def usage_in(label: str) -> tuple[str, ...]:
    """Find the usage labels in a label: 'now rare or dialect' holds 'rare' and 'dialectal'."""
    label = label.lower()
    if _FIELDS_LIKE_USAGE.match(label):
        return ()
    return tuple(_USAGE[word] for word in _WORD.findall(label) if word in _USAGE)


@lru_cache(maxsize=4096)
def topic_of(label: str) -> str | None:
    words = _WORD.findall(label)
    if (
        not 0 < len(words) <= LONGEST_TOPIC
        or usage_in(label)
        or not _NOT_OF_A_TOPIC.isdisjoint(word.lower() for word in words)
        or _ADVERB.search(label)
        or (not words[-1].islower() and not _CAPITALISED_TOPIC.search(label))
    ):
        return None
    return _SHORT_NAMES.get(label, label.lower())
