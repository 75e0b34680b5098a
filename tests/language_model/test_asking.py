"""What is sent to a server, what is sent again, and its failures."""

import json
import logging
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import new_database
from tests.language_model.answering import (
    answer,
    completion,
    consult,
    farm_questions,
    is_about_farm,
    relations,
)
from tests.operating import add_documents, reconfigure
from tests.projects import documents, write_documents
from tests.published import column, entry
from thesaurus import Thesaurus, UserError
from thesaurus_etl.sources.language_model.questions import Question, read_answers
from thesaurus_etl.sources.remote.endpoint import NoAnswerError

KEY = "sk-a-secret-of-some-length"
STORED = "SELECT term FROM thesaurus_store.answer WHERE NOT is_control"


def terms_asked(model):
    return [each["term"] for each in farm_questions(model)]


def test_a_request_follows_the_protocol(built, model):
    consult(built, model, tables="[sources.judge.options]\ntemperature = 0")
    built.build()
    body = model.asked[-1].body
    assert (body["model"], body["temperature"]) == ("farmer", 0)
    assert [each["role"] for each in body["messages"]] == ["system", "user"]
    assert body["response_format"]["type"] == "json_schema"
    schema = body["response_format"]["json_schema"]["schema"]["properties"]["answers"]["items"]
    assert schema["required"] == [*schema["properties"]] == [*answer(farm_questions(model)[0])]
    cow = next(each for each in farm_questions(model) if each["term"] == "cow")
    texts = " ".join(each["text"] for each in documents())
    assert len(cow["sentences"]) == 2
    assert all("cow" in each and each in texts for each in cow["sentences"])


def test_a_later_build_asks_only_what_is_new(built, model):
    consult(built, model)
    built.build()
    first, published = terms_asked(model), relations(built)
    assert len(first) == len({*first}) > 20
    model.asked.clear()
    assert not built.build().changed
    consult(built, model, budget=0)
    built.build()
    assert (relations(built), model.asked) == (published, [])
    consult(built, model)
    add_documents(built)
    llamas = ({"text": each["text"].replace("goat", "llama")} for each in documents(24, 3))
    write_documents(built.project.folder / "farm-llamas.jsonl", llamas)
    built.build()
    assert "llama" in terms_asked(model)
    assert len(terms_asked(model)) < len(first) / 3


def test_the_budget_holds_and_the_next_run_goes_on(built, model, caplog):
    consult(built, model, budget=4, parallel=3)
    before = built.questions()
    built.build()
    assert len(model.asked) == 4
    assert "its `budget` of 4 requests is spent" in caplog.text
    assert built.questions().questions == before.questions - 40
    while built.questions().requests:
        built.build()
    assert len(model.asked) == before.requests
    assert entry(built, "cow")["horse"] == "broader"


def test_without_the_source_nothing_is_sent_or_believed_and_nothing_is_lost(built, model):
    before = relations(built)
    consult(built, model)
    built.build()
    judged, requests = relations(built), len(model.asked)
    reconfigure(built)
    built.build()
    assert relations(built) == before != judged
    consult(built, model)
    built.build()
    assert (relations(built), len(model.asked)) == (judged, requests)


def test_a_backup_has_the_answers(built, model, server, tmp_path):
    consult(built, model)
    built.build()
    built.backup(tmp_path / "backup")
    with new_database(server), Thesaurus(built.project.file) as other:
        other.restore(tmp_path / "backup")
        assert sorted(column(other, STORED)) == sorted(terms_asked(model))


def test_sentences_may_stay_at_home(built, model):
    consult(built, model, sentences=False)
    built.build()
    assert {name for each in farm_questions(model) for name in each} == {"term", "candidates"}
    assert built.similar("millet").definition is None


def test_a_blocked_term_is_never_sent(built, model):
    built.block("goat")
    consult(built, model)
    built.build()
    sent = json.dumps([each.body for each in model.asked])
    assert "sheep" in sent
    assert "goat" not in sent


def reply(request, *arguments, **named):
    return 200, {}, completion([*map(answer, request.questions)], *arguments, **named)


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (lambda request: reply(request, "length"), "was cut off"),
        (lambda request: reply(request, "content_filter"), "refused"),
        (lambda request: reply(request, content=None, refusal="I cannot."), "refused"),
        (lambda request: reply(request, content='{"answers": [{"term": "cow"}]}'), "schema"),
        (lambda request: (200, {}, completion([])), "skipped"),
        (lambda request: (200, {}, b"<html>"), "not JSON"),
        (lambda request: (400, {}, {"error": {"code": "context_length_exceeded"}}), "HTTP 400"),
    ],
)
def test_a_bad_answer_is_counted_and_asked_for_again(built, model, caplog, trouble, reason):
    before, open_questions = relations(built), built.questions().questions - 30
    model.trouble = lambda request: is_about_farm(request) and trouble(request)
    consult(built, model)
    built.build()
    (warning,) = (each for each in caplog.messages if "got no answer" in each)
    assert f"{open_questions} questions" in warning
    assert reason in warning
    assert (relations(built), column(built, STORED)) == (before, [])
    model.trouble = lambda request: None
    built.build()
    assert len(column(built, STORED)) == open_questions


def test_a_busy_server_is_asked_again_and_one_that_is_down_fails_no_build(built, model, caplog):
    turns = count()
    busy, down = (429, {"Retry-After": "0"}, {}), (503, {"Retry-After": "3600"}, {})
    model.trouble = lambda request: {0: busy, 5: down}.get(next(turns))
    consult(built, model)
    assert built.build().changed
    assert model.asked[0].body == model.asked[1].body
    assert (len(model.asked), len(column(built, STORED))) == (6, 10)
    assert "asks for 3,600 s of rest" in caplog.text


def test_the_key_reaches_only_the_server(built, model, caplog, monkeypatch, tmp_path):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    echo = {"definition": f"The key is {KEY} indeed.", "synonyms": [KEY]}
    model.answer = lambda asked: answer(asked) | (echo if asked["term"] == "cow" else {})
    consult(built, model, key_env="JUDGE_KEY")
    built.build()
    assert {each.headers["Authorization"] for each in model.asked} == {f"Bearer {KEY}"}
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'thesaurus_store'"
    for table in column(built, tables):
        query = f"SELECT 1 FROM thesaurus_store.{table} AS own WHERE strpos(own::text, '{KEY}') > 0"
        assert not built.sql(query)
    assert "the answer holds the key" in caplog.text
    assert KEY not in caplog.text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({}, "needs a server's `url`, or the `path`"),
        ({"url": "http://127.0.0.1/v1"}, "`model` is missing"),
        ({"url": "http://me:secret@127.0.0.1/v1", "model": "m"}, "must hold no key"),
        ({"path": "absent.jsonl"}, "absent.jsonl"),
    ],
)
def test_a_mistake_in_the_source_is_named(built, source, message):
    consult(built, **source)
    with pytest.raises(UserError, match=message):
        built.build()


JSON = st.recursive(
    st.none() | st.booleans() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("choices"), inner),
)
TEXTS = st.text(st.characters(), max_size=30)


@given(JSON | st.builds(lambda text: completion([], content=text), TEXTS))
def test_any_other_reply_is_no_answer(reply):
    with pytest.raises(NoAnswerError):
        read_answers(reply, [Question("cow", [])])


@given(
    TEXTS, st.lists(TEXTS, max_size=3), st.sampled_from(["{}", "<think>{{</think>```json\n{}```"])
)
def test_an_answer_is_one_line_of_text_about_a_term_that_was_asked(text, labels, wrapping):
    asked = Question("cow", ["horse"], ["A cow."], ["00"])
    said = {"definition": f"It is a {text}", "broader": labels}
    answers = [answer({"term": term, "candidates": []}, {term: said}) for term in ("cow", "pig")]
    content = wrapping.format(json.dumps({"answers": answers}))
    try:
        ((question, found),) = read_answers(completion([], content=content), [asked])
    except NoAnswerError:
        assert any("\ud800" <= each <= "\udfff" for each in text + "".join(labels))
    else:
        assert (question, found.term) == (asked, "cow")
        assert min(" " + "".join([found.definition, *found.broader])) == " "
