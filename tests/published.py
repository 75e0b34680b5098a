"""Publishes hand-made drafts, and reads what is published."""

from sqlalchemy import func, insert, select, text

from tests.drafts import PLURALS, draft_of, scored_draft
from thesaurus.publish.builds import recorded
from thesaurus.publish.drafts import write_draft
from thesaurus.publish.publication import publish
from thesaurus.store import copy, tables
from thesaurus.store.database import connect

BASE_URI = "https://example.org/farm/"


def publish_draft(thesaurus, links):
    """As a new build. `links` are a draft, or as `draft_of` takes them."""
    thesaurus.upgrade()
    draft, config = draft_of(links) if isinstance(links, str) else links, thesaurus.project.config
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        publish(connection, store_build(connection, config, draft), draft, config.base_uri)


def store_build(connection, config, draft):
    """Returns the number of a new build that has this draft, and is yet to be published."""
    number = (connection.scalar(select(func.max(tables.build.c.id))) or 0) + 1
    row = {"id": number, "state": "running", "config": recorded(config)}
    connection.execute(insert(tables.build).values(row))
    write_draft(connection, number, draft)
    copy.write(connection, tables.spelling, ((number, *each) for each in PLURALS.items()))
    return number


def replace_published(connection, draft):
    build_id = connection.scalar(text("SELECT id FROM thesaurus_store.build WHERE published"))
    publish(connection, build_id, draft, BASE_URI)


def replace_draft(thesaurus, draft):
    """Give the published build another draft, and leave it its stages."""
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        connection.execute(tables.draft_term.delete())
        write_draft(connection, thesaurus.status().published, draft)
        replace_published(connection, draft)


def republish(thesaurus, links, *about, forget=True, **more):
    """`forget` drops the earlier concepts, which would otherwise stay on as deprecated."""
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        if forget:
            connection.execute(text("DELETE FROM thesaurus_store.concept"))
        replace_published(connection, scored_draft(links, *about, **more))


def entry(thesaurus, term):
    """Each related term's type, with a ! if it is accepted."""
    relations = thesaurus.similar(term).relations
    return {r.related: r.type + "!" * (r.status == "accepted") for r in relations}


def published(thesaurus):
    """All that readers see."""
    views = ("relation", "term", "concept")
    return [thesaurus.sql(f"SELECT * FROM thesaurus.{view} ORDER BY 1, 2") for view in views]


def column(thesaurus, query, /, **parameters):
    return [next(iter(row.values())) for row in thesaurus.sql(query, parameters or None)]
