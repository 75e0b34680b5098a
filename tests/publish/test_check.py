import json
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from tests.drafts import make_draft
from tests.operating import (
    add_documents,
    command,
    lose_documents,
    reconfigure,
    scored_pairs,
    stage_ids,
    states,
)
from tests.projects import TOPICS, documents, write_documents
from tests.published import published
from thesaurus.build.running import HeldError
from thesaurus.config import Check, Config
from thesaurus.publish.builds import recorded
from thesaurus.publish.check import Drafted, verdict

PAIRS = [("dog", "cat"), ("dog", "hammer"), ("puppy", "dog")]


def test_a_collapse_is_held_until_it_is_published_by_hand(built):
    before = published(built), scored_pairs(built), built.score(PAIRS)
    lose_documents(built)
    with pytest.raises(HeldError, match="documents of the source 'farm' fell by 33%, from 240"):
        built.build()
    assert (published(built), scored_pairs(built), built.score(PAIRS)) == before

    again = command(built, "build", "--log-json")
    assert again.returncode == json.loads(again.stderr)["exit_code"] == 4
    assert states(built) == {1: "published", 2: "held"}
    assert (built.status().last_state, built.diff().new) == ("held", 2)

    assert built.publish().build == 2
    assert published(built) != before[0]
    assert not built.build().changed


def test_mending_the_input_ends_the_hold(built):
    lose_documents(built)
    with pytest.raises(HeldError):
        built.build()
    reconfigure(built)
    assert not built.build().changed
    assert states(built) == {1: "published", 2: "superseded"}
    assert built.status().last_state == "finished"


def test_a_wider_limit_releases_a_build_without_computing_again(built):
    lose_documents(built)
    with pytest.raises(HeldError):
        built.build()
    stages = stage_ids(built)
    reconfigure(built, tables="[check]\nmax_source_loss = 0.6")
    lose_documents(built)
    assert built.build().changed
    assert stage_ids(built) <= stages


def test_force_publishes_a_collapse(built):
    lose_documents(built)
    assert built.build(force=True)[:2] == (2, True)


def test_gold_catches_a_worse_measure(built):
    nouns = [(noun, kind) for kind, (words, *_) in TOPICS.items() for noun in words.split()]
    rows = (f"{a},{b},{int(x == y)}\n" for a, x in nouns for b, y in nouns if a < b)
    (built.project.folder / "gold.csv").write_text("".join(rows))
    entry = {"term": "dog", "related": TOPICS["animal"][0].split()[1:]}
    (built.project.folder / "gold.jsonl").write_text(json.dumps(entry))
    check = '[check]\ngold = ["gold.csv", "gold.jsonl"]\n'
    reconfigure(built, tables=check)
    add_documents(built)
    built.build()
    assert min(built.builds()[0].gold.values()) > 0.3
    reconfigure(built, tables=f"{check}[relations]\nk = 1")
    with pytest.raises(HeldError, match=r"The figure for gold\.jsonl fell"):
        built.build()


def build(
    documents=1000,
    first=0,
    terms=500,
    relations=5000,
    churn=0,
    release=1,
    peaks=None,
    **settings,
):
    """It has the documents from the `first` on, and `churn` of its pairs are new."""
    texts = {key: settings.pop(key, "a") for key in ("path", "licence")}
    volumes = {"documents": documents, "characters": 100 * documents}
    row = SimpleNamespace(
        id=2,
        config=recorded(Config(sources={"texts": {"kind": "corpus", **texts}})) | settings,
        inputs={"texts": {"volumes": volumes}},
        figures={
            "terms": terms,
            "relations": relations,
            "release": release,
            "gold": {},
            "peaks": peaks or {},
        },
    )
    pairs = [(0, round(200 * churn) + other, 0) for other in range(1, 201)]
    draft = make_draft([f"w{number}" for number in range(401)], pairs)
    return Drafted(row, draft, np.arange(first, first + documents))


def limits_passed(old, new):
    reasons = verdict(old, new, [], Check()).objections
    return [reason.split("`")[1].removeprefix("check.") for reason in reasons]


@pytest.mark.parametrize(
    ("new", "limits"),
    [
        (build(documents=900, terms=450, relations=4500, churn=0.4), []),
        (build(documents=500), ["max_source_loss"] * 2),
        (build(documents=500, licence="CC0", profile="paper"), ["max_source_loss"] * 2),
        (build(documents=500, release=2), ["max_source_loss"]),
        (build(terms=100, relations=1000, title="New"), ["max_term_loss", "max_relation_loss"]),
        (build(churn=0.9), ["max_churn"]),
        (build(churn=0.9, documents=3000), []),
        (build(churn=0.995, documents=1300), ["max_churn"]),
        (build(churn=0.9, documents=30_000, first=1000), ["max_churn"]),
        (build(churn=0.9, relations=1000, release=2), ["max_relation_loss", "max_churn"]),
        (build(churn=0.9, relations=1000, profile="paper"), []),
        (build(terms=100, profile="paper"), ["max_term_loss"]),
        (build(terms=100, relations=1000, vocabulary={"size": 100}), []),
        (build(documents=10, terms=10, relations=10, churn=1, path="b"), []),
    ],
)
def test_only_what_the_configuration_does_not_explain_is_held(new, limits):
    assert limits_passed(build(), new) == limits


def test_a_loss_is_counted_from_the_highest_count():
    peaks = verdict(build(), build(terms=400), [], Check()).peaks
    assert limits_passed(build(terms=400), build(terms=320)) == []
    assert limits_passed(build(terms=400, peaks=peaks), build(terms=320)) == ["max_term_loss"]


@pytest.mark.parametrize(
    ("bad", "new", "is_held"),
    [
        # The same cause, though the result is as near to the good build
        (build(documents=1001), build(documents=1020), True),
        (build(documents=800), build(documents=801), True),
        (build(profile="paper"), build(documents=1001, profile="paper"), True),
        # Other documents, with the same effect
        (build(documents=1100, churn=0.5), build(documents=1001, churn=0.45), True),
        # Mended
        (build(documents=1100, churn=0.5), build(documents=1001, churn=0.1), False),
        (build(documents=800, churn=0.5), build(documents=1001, churn=0.1), False),
        (build(documents=1010, profile="paper", churn=0.5), build(documents=1011), False),
    ],
)
def test_a_build_like_one_that_was_rolled_back_is_held(bad, new, is_held):
    reasons = verdict(build(), new, [bad], Check()).objections
    assert reasons == ["It repeats build 2, which was rolled back."] * is_held


def keep_documents(thesaurus, count):
    write_documents(thesaurus.project.folder / "farm.jsonl", islice(documents(), count))


def test_a_loss_over_several_nights_is_held_until_it_is_accepted(built):
    keep_documents(built, 192)
    assert built.build().changed
    keep_documents(built, 154)
    with pytest.raises(HeldError, match="documents of the source 'farm' fell by 36%, from 240"):
        built.build()
    built.publish()
    keep_documents(built, 150)
    assert built.build().changed


def test_a_rollback_outlasts_new_documents_and_pruning(built, monkeypatch):
    monkeypatch.setattr("thesaurus.publish.pruning.KEPT_BUILDS", 1)
    lose_documents(built)
    built.build(force=True)
    built.rollback()
    reconfigure(built, tables="[check]\nmax_source_loss = 1")
    lose_documents(built)
    for count in (1, 2):
        add_documents(built, count=count)
        with pytest.raises(HeldError, match="repeats build 2, which was rolled back"):
            built.build()
    keep_documents(built, 240)
    assert built.build()[:2] == (5, True)
