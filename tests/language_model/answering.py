"""What a model that knows the farm would answer, in the forms of OpenAI's API reference."""

import json

from tests.operating import reconfigure
from thesaurus.relations.language_model import controls

# No local model could find these, so they show what the language model has changed.
FARM = {
    "sickle": {"synonyms": ["hoe"]},
    "hoe": {"synonyms": ["sickle"]},
    "car": {"broader": ["tool"]},
    "automobile": {"broader": ["tool"]},
    "cow": {"broader": ["horse", "unicorn"], "unrelated": ["cat"]},
    "cat": {"unrelated": ["cow"], "perhaps_broader": ["dog"]},
    "millet": {"definition": "A small grain\x00 that\nbirds <b>like</b>."},
    "chisel": {"is_term": False},
}
CONTROLS = {
    term.lstrip("?"): {"is_term": term[0] != "?", "synonyms": same, "broader": up, "narrower": down}
    for [term], same, up, down, _ in controls.KNOWN
}


def answer(question, known=CONTROLS | FARM):
    lists = {
        name: [] for name in ("synonyms", "broader", "perhaps_broader", "narrower", "unrelated")
    }
    if "automobile" in (names := {question["term"], *question["candidates"]}) and "car" in names:
        is_car = question["term"] in ("car", "automobile")
        lists["synonyms"] = [*{"car", "automobile"} - {question["term"]}] * is_car
    usual = {"term": question["term"], "is_term": True, **lists, "definition": ""}
    return usual | known.get(question["term"], {})


def asked_in(body):
    return json.loads(body["messages"][-1]["content"])["questions"]


def completion(answers, finish_reason="stop", **message):
    message = {"role": "assistant", "content": json.dumps({"answers": answers}), **message}
    choice = {"index": 0, "message": {"refusal": None, **message}, "finish_reason": finish_reason}
    return {"id": "chatcmpl-1", "object": "chat.completion", "choices": [choice]}


def batch_output(line):
    """Answer a line of a batch's input."""
    request = json.loads(line)
    response = {"status_code": 200, "body": completion([*map(answer, asked_in(request["body"]))])}
    return json.dumps({"custom_id": request["custom_id"], "response": response, "error": None})


def consult(thesaurus, server=None, /, tables="", **source):
    """Give the project a language model."""
    table = ({"url": server.url, "model": "farmer", "rate": 1000} if server else {}) | source
    lines = [f"{name} = {json.dumps(value)}" for name, value in table.items()]
    judge = "\n".join(["[sources.judge]", 'kind = "language-model"', *lines])
    reconfigure(thesaurus, tables=f"{judge}\n{tables}")


def is_about_farm(request):
    return request.questions[0]["term"] not in CONTROLS or len(request.questions) != 10


def farm_questions(model):
    return [each for request in model.asked if is_about_farm(request) for each in request.questions]


def relations(thesaurus):
    return thesaurus.sql("SELECT term, related, type, rank FROM thesaurus.relation ORDER BY 1, 2")
