"""The log of editors' steps, and taking them back."""

import random

import pytest

from tests.drafts import SKY, scored_draft
from tests.keeping import stated
from tests.published import entry, publish_draft, published
from thesaurus import Thesaurus, UnknownTermError, UserError


@pytest.fixture
def sky(thesaurus):
    publish_draft(thesaurus, scored_draft(SKY))
    return thesaurus


def test_the_log_has_who_did_what_and_why(sky, run, monkeypatch):
    monkeypatch.setenv("THESAURUS_AUTHOR", "A")
    sky.accept("car", "truck", note="Both drive.")
    assert run("decide", "reject", "trucks", "car", "--author", "B").code == 0
    with Thesaurus(sky.project.file, author="C") as other:
        other.keep("halo")
        other.undo("car", "truck", note="A slip.")
    assert [(step.author, step.note) for step in sky.history("automobile")] == [
        *(("C", "A slip."), ("B", None), ("A", "Both drive.")),
    ]
    assert run("decide", "history", "truck").out.splitlines()[1].split("  ")[1] == (
        "B decided to reject 'truck' with 'car', in place of the decision to accept 'truck' as"
        " related to 'car'."
    )
    assert [step["id"] for step in run("decide", "history", "--limit", 2, "--json").json] == [4, 3]
    assert sky.history("dark matter") == []


def test_a_file_keeps_its_authors(sky, tmp_path):
    with sky.editing(author="=A") as editor:
        editor.block("halo")
    sky.export_decisions(tmp_path / "decided.csv")
    sky.undo("halo")
    sky.import_decisions(tmp_path / "decided.csv")
    assert [each.author for each in sky.decisions()] == ["=A"]
    assert len(sky.history("Halo")) == 3  # though it is no longer published


def test_each_revert_goes_a_step_further_back_and_restores_the_note(sky, run):
    first = sky.add("truck", "lorry", "synonym", note="British.")
    sky.retype("truck", "lorry", "related")
    sky.reject("truck", "lorry")
    sky.keep("halo")
    assert "brought back the decision to accept" in run("decide", "revert", "lorry", "truck").out
    sky.revert("trucks", "lorry")
    assert sky.decisions()[0] == first and entry(sky, "truck")["lorry"] == "synonym!"
    sky.revert("truck", "lorry")
    assert [each.term for each in sky.decisions()] == ["halo"]
    assert "Nothing about 'truck' with 'lorry'" in run("decide", "revert", "truck", "lorry").error


def test_reverting_a_preferred_label_brings_back_the_earlier_choice(sky):
    sky.add("car", "motor", "synonym")
    sky.prefer("automobile")
    sky.prefer("motor")
    assert entry(sky, "motor")["truck"] == "related"
    sky.revert("motor")
    assert sky.similar("car").preferred == "automobile"


def test_prefer_sets_the_case_and_nothing_else(sky):
    uri = sky.similar("car").concept
    sky.prefer("CAR")
    assert (sky.similar("automobile").preferred, sky.similar("car").concept) == ("CAR", uri)
    sky.prefer("cars")
    assert sky.similar("automobile").preferred == "car"


def test_any_label_withdraws_rejects_or_retypes_its_concepts_link(sky):
    sky.accept("car", "vehicle")
    sky.undo("automobile", "vehicle")
    assert sky.decisions() == []
    for change in (sky.reject, lambda *pair: sky.retype(*pair, "related")):
        sky.accept("car", "vehicle")
        assert [change("automobile", "vehicle")] == sky.decisions()
        sky.revert("automobile", "vehicle")
        assert entry(sky, "automobile")["vehicle"] == "broader!"


@pytest.mark.parametrize("seed", range(3))
def test_reverting_every_step_passes_through_every_earlier_state(sky, seed):
    chance, terms = random.Random(seed), ["car", "automobile", "truck", "vehicle", "halo"]
    states, named = [], []
    while len(named) < 10:
        a, b = chance.sample(terms, 2)
        kind = chance.choice(["synonym", "broader", "related"])
        action, *arguments = chance.choice(
            [("reject", a, b), ("retype", a, b, kind), ("undo", a, b), ("prefer", a), ("keep", a)]
        )
        before = sky.decisions(), [row["related"] for row in published(sky)[0]]
        try:
            getattr(sky, action)(*arguments, note=str(len(named)))
        except UserError:
            continue
        states.append(before)
        named.append(arguments[:2])
    for arguments in reversed(named):
        sky.revert(*arguments)
        assert (sky.decisions(), [row["related"] for row in published(sky)[0]]) == states.pop()


def test_a_new_concept_keeps_its_parent_while_anything_depends_on_that(kept):
    kept.add("puppy", "Dogs", "broader")
    kept.add("pup", "puppy", "synonym")
    for withdraw in (kept.undo, kept.reject, kept.revert):
        with pytest.raises(UserError, match=r"synonym of 'pup' would no longer hold"):
            withdraw("puppy", "Dogs")
    kept.undo("pup", "puppy")
    kept.add("whelp", "puppy", "broader")
    with pytest.raises(UserError, match="puppy would become a top concept, since whelp is under"):
        kept.undo("puppy", "Dogs")
    with kept.editing() as editor:
        editor.undo("puppy", "Dogs")
        editor.add("puppy", "Cats", "broader")
    assert stated(kept, "puppy") == {"Cats": "accepted broader", "whelp": "accepted narrower"}


def test_a_mistyped_parent_does_not_become_a_top_concept(kept):
    for link in (("puppy", "Animlas", "broader"), ("Animlas", "puppy", "narrower")):
        with pytest.raises(UnknownTermError, match=r"Did you mean 'Animals'\?.*--top"):
            kept.add(*link)
    kept.add("barn", "Buildings", "broader", top=True)
    assert stated(kept, "barn") == {"Buildings": "accepted broader"}


def test_a_split_is_one_step_and_a_merge_overrules_a_link(sky):
    sky.add("automobile", "motor", "synonym")
    before, uri = sky.decisions(), sky.similar("car").concept
    assert {each.related for each in sky.split("automobile")} == {"car", "motor"}
    assert entry(sky, "automobile") == {} and sky.similar("car").concept == uri
    sky.revert("automobile", "car")
    assert sky.decisions() == before and sky.similar("motor").concept == uri
    sky.accept("car", "truck")
    sky.merge("automobile", "truck")
    assert entry(sky, "car")["truck"].startswith("synonym")
    with pytest.raises(UserError, match="no synonym"):
        sky.split("halo")
