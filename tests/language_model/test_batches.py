"""Questions and answers as files, in the format of OpenAI's Batch API."""

import json

import pytest

from tests.conftest import new_database
from tests.language_model.answering import asked_in, batch_output, consult, relations
from tests.operating import add_documents
from tests.published import entry
from thesaurus import Thesaurus


@pytest.fixture
def lines(built, run, tmp_path):
    assert "questions take" in run("export", "questions", "questions.jsonl").err
    return (tmp_path / "questions.jsonl").read_text().splitlines()


def load(thesaurus, outputs, name="answers.jsonl", encoding="utf-8"):
    (thesaurus.project.folder / name).write_text("".join(f"{e}\n" for e in outputs), encoding)
    consult(thesaurus, path="answers*.jsonl")
    thesaurus.build()


def test_a_batch_is_what_a_server_would_be_sent(built, model, lines, run):
    counted, requests = run("questions", "--json").json, [*map(json.loads, lines)]
    assert counted["requests"] == len({each["custom_id"] for each in requests}) == len(lines)
    assert counted["questions"] == sum(len(asked_in(each["body"])) for each in requests)
    assert {(each["method"], each["url"]) for each in requests} == {
        ("POST", "/v1/chat/completions")
    }
    consult(built, model)
    built.build()
    assert [each["body"] | {"model": "farmer"} for each in requests] == [
        each.body for each in model.asked
    ]
    live = relations(built)
    load(built, map(batch_output, lines))
    assert relations(built) == live


def test_answers_outlast_a_change_of_the_corpus_and_their_file(built, lines):
    add_documents(built)
    built.build()
    load(built, ["", *map(batch_output, reversed(lines))], encoding="utf-8-sig")
    assert entry(built, "cow")["horse"] == "broader"
    load(built, [batch_output(lines[0])])
    assert entry(built, "cow")["horse"] == "broader"


def test_what_failed_is_exported_again_and_a_new_database_takes_both_rounds(
    built, lines, server, caplog
):
    failed = {"custom_id": json.loads(lines[3])["custom_id"], "response": None, "error": {}}
    stray = batch_output(lines[4]).replace('"custom_id": "', '"custom_id": "x')
    load(built, [*map(batch_output, lines[:3] + lines[5:]), json.dumps(failed), stray])
    assert "10 questions got no answer: the request failed" in caplog.text
    assert "1 replies in its files are to questions that this project did not ask" in caplog.text
    assert built.questions().questions == sum(
        len(asked_in(json.loads(e)["body"])) for e in lines[3:5]
    )
    built.export("questions", file := built.project.folder / "again.jsonl")
    load(built, map(batch_output, file.read_text().splitlines()), "answers-2.jsonl")
    assert built.questions().questions == 0
    published = relations(built)
    with new_database(server), Thesaurus(built.project.file) as other:
        other.build()
        assert relations(other) == published


def test_the_questions_are_not_taken_for_answers(built, lines, run):
    consult(built, path="questions.jsonl")
    assert "it is a question, and not its answer" in run("build").error
    assert "not for the format" in run("export", "questions", "-", "--max-rank", 3).error
