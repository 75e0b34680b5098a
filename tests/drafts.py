"""Drafts that are written by hand, as if a build had proposed them."""

import random
import re
from dataclasses import replace

import numpy as np

from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft, TermFacts
from thesaurus.model.pairs import Links, Type
from thesaurus.model.senses import Sense
from thesaurus.model.subjects import Group
from thesaurus_etl.text.normaliser import Normaliser

SIGNS = {"~": Type.RELATED, "=": Type.SYNONYM, "<": Type.BROADER, ">": Type.NARROWER}
SIGNS |= {"->": Type.EXPANSION, "?": Type.LIKELY_SYNONYM, "<?": Type.LIKELY_BROADER}
PLURALS = {"cars": "car", "dogs": "dog", "cats": "cat", "trucks": "truck"}
# (term, type, related, score). The earlier of two synonyms is the preferred one.
SKY = [
    ("car", "synonym", "automobile", 0.9),
    ("car", "broader", "vehicle", 0.8),
    ("truck", "broader", "vehicle", 0.7),
    ("vehicle", "broader", "artifact", 0.6),
    ("car", "related", "truck", 0.5),
    ("car", "related", "artifact", 0.4),
    ("DM", "expansion", "dark matter", 0.85),
    ("DM", "expansion", "dispersion measure", 0.75),
    ("dark matter", "related", "halo", 0.3),
]


def make_draft(labels, links=(), scores=None):
    """`links` are (left, right, type), the surest first."""
    left, right, types = np.array(links, np.int32).reshape(-1, 3).T
    scores = np.array(scores or np.linspace(0.9, 0.1, len(left)), np.float32)
    keys = [PLURALS.get(label.lower(), label.lower()) for label in labels]
    nothing = [None] * len(labels)
    links = Links(left, right, scores, types, scores)
    merits = np.zeros(len(labels), np.float32)
    facts = [TermFacts()] * len(labels)
    return Draft(
        labels, keys, [9] * len(labels), facts, nothing, nothing, links, merits, Links.none()
    )


def draft_of(text):
    """From a list such as "car = auto, dog < pet, cat ~ dog, bank -> shore, cab ? car, lone"."""
    parts = [part.split() for part in text.split(",")]
    labels = list(dict.fromkeys(label for part in parts for label in part[::2]))
    links = (part for part in parts if len(part) == 3)
    return make_draft(labels, [(labels.index(a), labels.index(b), SIGNS[s]) for a, s, b in links])


def described(text, waiting=0, facts=None, definitions=None):
    """As `draft_of`, with facts and definitions by label. The last few terms are `waiting`."""
    draft = draft_of(text)
    return replace(
        draft,
        facts=[TermFacts(*(facts or {}).get(label, ())) for label in draft.labels],
        definitions=[(definitions or {}).get(label) for label in draft.labels],
        waiting=waiting,
    )


def with_instances(text, *instances):
    """As `draft_of`. The other terms are kinds."""
    draft = draft_of(text)
    return replace(draft, facts=[TermFacts(is_instance=each in instances) for each in draft.labels])


def grouped(links, *groups):
    """Give a draft groups such as "Pets/Dogs: dog cat | wolf": names, terms, and the fringe.

    A name that starts with ! is a seed's.
    """
    made = []
    for text in groups:
        names, _, rest = text.partition(": ")
        terms, _, fringe = rest.lower().partition("|")
        names = names.lstrip("!").split("/")
        made.append(Group(names, text[0] == "!", terms.split(), fringe.split()))
    draft = draft_of(links) if isinstance(links, str) else links
    return replace(draft, groups=[*made, Group(["Miscellaneous"], False, [], [])])


def scored_draft(links, labels=(), definitions=None, matches=None):
    """From links like those of `SKY`. Earlier terms are commoner."""
    ends = [label for term, _, related, _ in links for label in (term, related)]
    labels = list(dict.fromkeys([*labels, *ends]))
    numbered = [(labels.index(a), labels.index(b), Type[kind.upper()]) for a, kind, b, _ in links]
    glosses = {term: Definition(text, "dictionary") for term, text in (definitions or {}).items()}
    return replace(
        make_draft(labels, numbered, [score for *_, score in links]),
        keys=[Normaliser("en").key(label) for label in labels],
        frequencies=list(range(len(labels), 0, -1)),
        definitions=[glosses.get(label) for label in labels],
        close_matches=[(matches or {}).get(label) for label in labels],
    )


def sensed(text, frequencies=None, definitions=None):
    """From links with spaces around their signs, such as "bank/river ~ shore; DM/1 = dark matter".

    After a slash comes a sense's qualifier, or a number for a reading. Earlier terms are commoner.
    """
    parts = [re.split(" (\\W+) ", part.strip()) for part in text.split(";")]
    names = list(dict.fromkeys(name for part in parts for name in part[::2]))
    links = [(names.index(a), names.index(b), SIGNS[s]) for a, s, b in (p for p in parts if p[1:])]
    labels, _, qualifiers = zip(*(name.partition("/") for name in names), strict=True)
    known = {name: 99 - row for row, name in enumerate(names)} | (frequencies or {})
    glosses = {term: Definition(text, "dictionary") for term, text in (definitions or {}).items()}
    return replace(
        make_draft(labels, links),
        keys=[Normaliser("en").key(label) for label in labels],
        frequencies=[known[name] for name in names],
        definitions=[glosses.get(name) for name in names],
        senses={row: Sense(None if q.isdigit() else q) for row, q in enumerate(qualifiers) if q},
    )


def random_links(labels, seed):
    """With cycles, repeats and contradictions."""
    chance, types = random.Random(seed), [kind.name for kind in Type]
    pairs = [chance.sample(labels, 2) for _ in range(2 * len(labels))]
    return [(a, chance.choice(types), b, round(chance.random(), 2)) for a, b in pairs]


PLANET = "mercury/planet ~ Venus; mercury/planet ~ orbit; mercury/planet < planet"
METAL = "mercury/metal = quicksilver; mercury/metal ~ zinc; mercury/metal < metal"
MERCURY = f"{PLANET}; {METAL}; Venus ~ mercury/planet; zinc ~ mercury/metal; zinc ~ tin"
TLS = """
    transport layer security ~ socket; thread-local storage ~ thread; socket ~ TLS/1;
    TLS/1 = transport layer security; TLS/2 = thread-local storage
"""
