"""Publishes hand-made and random thesauri in place of the farm project's."""

import random

import numpy as np
from sqlalchemy import text

from etl.text.folding import Folder
from thesaurus.build.publication import publish
from thesaurus.relations.draft import Draft, Links, Type
from thesaurus.store.database import connect

BASE_URI = "https://example.org/farm/"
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


def draft_of(links, labels=(), definitions=None, matches=None):
    ends = [label for term, _, related, _ in links for label in (term, related)]
    labels = list(dict.fromkeys([*labels, *ends]))
    left, right = (np.array([labels.index(link[end]) for link in links], int) for end in (0, 2))
    types = np.array([Type[link[1].upper()] for link in links], int)
    scores = np.array([link[3] for link in links], np.float32)
    return Draft(
        labels,
        [Folder("en").key(label) for label in labels],
        list(range(len(labels), 0, -1)),
        [(definitions or {}).get(label) for label in labels],
        [(matches or {}).get(label) for label in labels],
        Links(left, right, types, scores, scores),
        np.zeros(len(labels), np.float32),
        Links.none(),
    )


def random_links(labels, seed):
    """With cycles, repeats and contradictions."""
    chance, types = random.Random(seed), [kind.name for kind in Type]
    pairs = [chance.sample(labels, 2) for _ in range(2 * len(labels))]
    return [(a, chance.choice(types), b, round(chance.random(), 2)) for a, b in pairs]


def publish_draft(connection, draft):
    build_id = connection.scalar(text("SELECT id FROM thesaurus_store.build WHERE published"))
    publish(connection, build_id, draft, BASE_URI)


def republish(thesaurus, links, *about, forget=True, **more):
    """`forget` drops the earlier concepts, which would otherwise stay on as deprecated."""
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        if forget:
            connection.execute(text("DELETE FROM thesaurus_store.concept"))
        publish_draft(connection, draft_of(links, *about, **more))


def column(thesaurus, query, /, **parameters):
    return [next(iter(row.values())) for row in thesaurus.sql(query, parameters or None)]
