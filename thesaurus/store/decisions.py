"""What a build needs to know of editors' decisions. Quick: it needs no NumPy."""

from sqlalchemy import Connection, select

from thesaurus.store import tables


def vouched_labels(connection: Connection) -> list[str]:
    """List, in order, the labels that editors have kept, related, preferred or defined.

    Those that are blocked are left out, as are a base vocabulary's, which lists its own.
    """
    row = tables.decision.c
    ends = row["term", "term_key", "concept", "related", "related_key", "related_concept"]
    blocked, vouched = set(), set()
    for action, *own in connection.execute(select(row.action, *ends).where(row.action != "reject")):
        for label, key, concept in (own[:3], own[3:]):
            if action == "block":
                blocked.add(key)
            elif label and not concept:
                vouched.add((label, key))
    return sorted({label for label, key in vouched if key not in blocked})
