"""What a build needs to know of editors' decisions. Quick: it needs no NumPy."""

from sqlalchemy import Connection, select

from thesaurus.model.senses import bare_key, is_qualified
from thesaurus.store import tables


def vouched_labels(connection: Connection) -> list[str]:
    """List, in order, the labels that editors have kept, related, preferred or defined.

    Those that are blocked are left out, as are a base vocabulary's, which lists its own. A sense
    stands for its word, but an editor's own qualifier makes a term that the corpus does not use.
    """
    row = tables.decision.c
    ends = [*row["term", "term_key", "concept", "term_sense"]]
    ends += row["related", "related_key", "related_concept", "related_sense"]
    blocked, vouched = set(), set()
    for action, *own in connection.execute(select(row.action, *ends).where(row.action != "reject")):
        for label, key, concept, sense in (own[:4], own[4:]):
            if action == "block":
                blocked.add(key)
            elif sense:
                vouched.add((label.rpartition(" (")[0], bare_key(key)))
            elif label and not concept and not is_qualified(key):
                vouched.add((label, key))
    return sorted({label for label, key in vouched if key not in blocked})
