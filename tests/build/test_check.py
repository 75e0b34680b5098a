import json
from types import SimpleNamespace

import pytest

from tests.operating import (
    add_documents,
    command,
    lose_documents,
    reconfigure,
    scored_pairs,
    stage_ids,
    states,
)
from tests.projects import TOPICS
from tests.published import published
from thesaurus.build.check import objections
from thesaurus.build.records import recorded
from thesaurus.build.running import HeldError
from thesaurus.config import Check, Config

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


def build(documents=1000, terms=500, relations=5000, churn=0.1, path="a", licence="", **settings):
    sources = {"texts": {"kind": "corpus", "path": path, "licence": licence}}
    return SimpleNamespace(
        config=recorded(Config(sources=sources)) | settings,
        inputs={"texts": {"volumes": {"documents": documents}}},
        figures={
            "terms": terms,
            "relations": relations,
            "churn": churn,
            "algorithms": 1,
            "gold": {},
        },
    )


@pytest.mark.parametrize(
    ("new", "limits"),
    [
        (build(documents=900, terms=450, relations=4500, churn=0.4), []),
        (build(documents=500), ["max_source_loss"]),
        (build(documents=500, licence="CC0", profile="paper"), ["max_source_loss"]),
        (build(terms=100, relations=1000, title="New"), ["max_term_loss", "max_relation_loss"]),
        (build(churn=0.9), ["max_churn"]),
        (build(churn=0.9, documents=3000), []),
        (build(churn=0.9, relations=1000, profile="paper"), []),
        (build(terms=100, profile="paper"), ["max_term_loss"]),
        (build(terms=100, relations=1000, vocabulary={"size": 100}), []),
        (build(documents=10, terms=10, relations=10, churn=1, path="b"), []),
    ],
)
def test_only_what_the_configuration_does_not_explain_is_held(new, limits):
    reasons = objections(build(), new, Check())
    assert [reason.split("`")[1].removeprefix("check.") for reason in reasons] == limits
