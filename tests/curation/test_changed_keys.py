"""A release may fold words otherwise than the one before it did."""

from dataclasses import replace

import pytest

from tests.drafts import draft_of
from tests.published import entry, publish_draft


def publish_keyed(thesaurus, links, keys):
    draft = draft_of(links)
    own = [keys.get(label, key) for label, key in zip(draft.labels, draft.keys, strict=True)]
    publish_draft(thesaurus, replace(draft, keys=own))
    return {row["term"]: row["concept"] for row in thesaurus.sql("SELECT * FROM thesaurus.term")}


@pytest.mark.parametrize(
    ("before", "old_key", "after", "new_key", "newcomer"),
    [
        ("Securities", "security", "Securities", "securities", "Security"),
        ("Leaves", "leave", "Leaves", "leaf", "leave"),
        ("Flüchtlinge", "flüchtling", "Flüchtling", "flüchtling", "cat"),
        ("Cars", "cars", "Car", "car", "cat"),
    ],
)
def test_a_uri_and_a_decision_outlast_a_key(thesaurus, before, old_key, after, new_key, newcomer):
    first = publish_keyed(thesaurus, f"{before} ~ dog", {before: old_key})
    thesaurus.retype(before, "dog", "broader")
    for _ in range(2):
        uris = publish_keyed(thesaurus, f"dog ~ {newcomer}, dog ~ {after}", {after: new_key})
        assert uris[after] == first[before] != uris[newcomer]
        assert entry(thesaurus, "dog") == {after: "narrower!", newcomer: "related"}


def test_a_later_term_with_the_old_key_gets_a_uri_of_its_own(thesaurus):
    first = publish_keyed(thesaurus, "Securities ~ dog", {"Securities": "security"})
    publish_keyed(thesaurus, "Securities ~ dog", {})
    uris = publish_keyed(thesaurus, "Securities ~ dog, Security ~ dog", {})
    assert uris["Securities"] == first["Securities"] != uris["Security"]
