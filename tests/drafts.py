"""Drafts that are written by hand, and published as if a build had proposed them."""

import numpy as np
from sqlalchemy import func, insert, select

from thesaurus.build.publication import publish
from thesaurus.build.records import recorded
from thesaurus.relations.draft import Draft, Links, Type
from thesaurus.store import copy, tables
from thesaurus.store.database import connect

SIGNS = {"~": Type.RELATED, "=": Type.SYNONYM, "<": Type.BROADER, ">": Type.NARROWER}
SIGNS["->"] = Type.EXPANSION
PLURALS = {"cars": "car", "dogs": "dog", "cats": "cat", "trucks": "truck"}


def make_draft(labels, links=()):
    """`links` are (left, right, type), the surest first."""
    left, right, types = np.array(links, np.int32).reshape(-1, 3).T
    scores = np.linspace(0.9, 0.1, len(left), dtype=np.float32)
    keys = [PLURALS.get(label.lower(), label.lower()) for label in labels]
    nothing = [None] * len(labels)
    links = Links(left, right, types, scores, scores)
    merits = np.zeros(len(labels), np.float32)
    return Draft(labels, keys, [9] * len(labels), nothing, nothing, links, merits, Links.none())


def draft_of(text):
    """From a list such as "car = auto, dog < animal, cat ~ dog, bank -> shore, lonely"."""
    parts = [part.split() for part in text.split(",")]
    labels = list(dict.fromkeys(label for part in parts for label in part[::2]))
    links = (part for part in parts if len(part) == 3)
    return make_draft(labels, [(labels.index(a), labels.index(b), SIGNS[s]) for a, s, b in links])


def publish_draft(thesaurus, text):
    thesaurus.upgrade()
    draft, config = draft_of(text), thesaurus.project.config
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        number = (connection.scalar(select(func.max(tables.build.c.id))) or 0) + 1
        row = {"id": number, "state": "running", "config": recorded(config)}
        connection.execute(insert(tables.build).values(row))
        draft.write(connection, number)
        copy.write(connection, tables.spelling, ((number, *each) for each in PLURALS.items()))
        publish(connection, number, draft, config.base_uri)


def entry(thesaurus, term):
    """Each related term's type, with a ! if it is accepted."""
    relations = thesaurus.similar(term).relations
    return {r.related: r.type + "!" * (r.status == "accepted") for r in relations}


def published(thesaurus):
    """All that readers see."""
    views = ("relation", "term", "concept")
    return [thesaurus.sql(f"SELECT * FROM thesaurus.{view} ORDER BY 1, 2") for view in views]
