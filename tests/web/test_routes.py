from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.operating import add_documents


def get(client, path, **parameters):
    return client.get(f"/api/{path}", params=parameters).raise_for_status().json()


def decide(client, action, term, related=None, **more):
    verdict = {"action": action, "term": term, "related": related, **more}
    return client.post("/api/decisions", json=verdict)


def values(rows, *names):
    return [tuple(row[name] for name in names) if names[1:] else row[names[0]] for row in rows]


def test_suggestions_take_any_spelling(client):
    for typed, expected in {
        "d": ["DM", "dark matter", "dispersion measure"],
        "Dark-Ma": ["dark matter"],
        "matt": ["dark matter"],
        "atter": [],
        "TRUCKS": ["truck"],
        "angs": ["Ångström"],
        "%": [],
        "'; --": [],
    }.items():
        assert values(get(client, "suggest", q=typed), "term") == expected, typed
    assert values(get(client, "suggest", q="", limit=2), "preferred") == ["car", "car"]


def test_an_entry_and_its_surroundings(client):
    entry = get(client, "entry", term="Automobiles")
    assert (entry["term"], entry["preferred"]) == ("automobile", "car")
    assert (entry["definition"], entry["path"]) == ("A road vehicle.", ["artifact", "vehicle"])
    assert values(get(client, "tree"), "term", "narrower") == [("artifact", 1)]
    assert values(get(client, "tree", term="artifact"), "term", "narrower") == [("vehicle", 2)]
    assert values(get(client, "tree", term="vehicles", offset=1), "term") == ["truck"]
    links = values(get(client, "graph", term="truck"), "term", "type", "related")
    assert links == [("truck", "broader", "vehicle"), ("vehicle", "narrower", "truck")]


def test_stored_scores(client, served):
    stored = served.sql("SELECT * FROM thesaurus.evidence('car', 'truck')")
    found = get(client, "evidence", term="trucks", other="car")
    assert values(found, "measure", "score") == values(stored, "measure", "score")
    scales = "SELECT name, details FROM thesaurus_store.stage WHERE kind = 'scale'"
    scales = dict(values(served.sql(scales), "name", "details"))
    graded = [sign for sign in found if sign["strength"] is not None]
    assert values(graded, "measure") == sorted(scales.keys() & values(found, "measure")) != []
    for measure, score, strength in values(graded, "measure", "score", "strength"):
        _, mean, _, high = scales[measure]
        assert strength == pytest.approx(np.interp(score, (mean, high), (0, 1)))


def test_doubtful_relations_come_first_and_leave_when_decided(client):
    def queue(**parameters):
        return values(get(client, "review/relations", **parameters), "term", "type", "related")

    assert queue() == [
        ("vehicle", "broader", "artifact"),
        ("truck", "broader", "vehicle"),
        ("car", "broader", "vehicle"),
        ("DM", "expansion", "dispersion measure"),
        ("DM", "expansion", "dark matter"),
        ("car", "synonym", "automobile"),
    ]
    assert queue(type="related", limit=1) == [("car", "related", "truck")]
    decide(client, "accept", "vehicle", "artifact").raise_for_status()
    decide(client, "reject", "truck", "vehicle").raise_for_status()
    assert queue(limit=1) == [("car", "broader", "vehicle")]
    client.delete("/api/decisions?term=vehicle&related=truck").raise_for_status()
    assert queue(limit=1) == [("truck", "broader", "vehicle")]


def test_a_kept_term_leaves_the_queue_and_outlives_the_vocabulary(client, served):
    decide(client, "keep", "car").raise_for_status()
    decide(client, "block", "automobile").raise_for_status()
    decide(client, "keep", "halo").raise_for_status()
    assert values(get(client, "review/terms", limit=2), "term") == ["vehicle", "truck"]
    add_documents(served)
    served.build(force=True, full=True)
    assert get(client, "entry", term="halo")["frequency"] == 0
    assert values(get(client, "builds"), "id", "published") == [(2, True), (1, False)]
    changes = get(client, "diff", limit=1)
    assert changes["terms_removed"] == ["artifact"]
    assert changes["totals"]["terms_removed"] == len(served.diff().terms_removed) > 1


def test_a_batch_is_saved_whole_or_not_at_all(client):
    good = [{"action": "accept", "term": "car", "related": "vehicle"}]
    good += [{"action": "keep", "term": "halo", "note": "ours"}]
    refused = client.post("/api/decisions/batch", json=[*good, {"action": "block", "term": "car"}])
    assert "Cannot block 'car'" in refused.json()["detail"]
    assert get(client, "decisions") == []
    saved = client.post("/api/decisions/batch", json=good).json()
    assert values(saved, "term", "type", "note") == [
        ("car", "broader", None),
        ("halo", None, "ours"),
    ]
    assert get(client, "decisions") == saved[::-1]


def test_decisions_made_at_once_all_stand(client):
    terms = ["car", "truck", "halo", "DM"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda term: decide(client, "keep", term).raise_for_status(), terms))
    assert sorted(values(get(client, "decisions"), "term")) == sorted(terms)


def test_mistakes_get_a_status_and_a_message(client):
    decide(client, "accept", "car", "vehicle").raise_for_status()
    lone_surrogate = rb'{"action": "keep", "term": "\ud800"}'
    as_json = {"Content-Type": "application/json"}
    for response, status, words in [
        (client.get("/api/entry?term=trukc"), 404, "Did you mean 'truck'?"),
        (client.get("/api/entry"), 422, "`term`"),
        (client.get("/api/suggest?q=a%00"), 422, "`q`"),
        (client.get("/api/suggest?q=a&limit=0"), 422, "`limit`"),
        (client.get("/api/export/pdf"), 422, "skos"),
        (client.get("/api/diff"), 400, "nothing to compare"),
        (client.post("/api/decisions", content=lone_surrogate, headers=as_json), 422, "`term`"),
        (decide(client, "close", "car"), 422, "`action`"),
        (decide(client, "retype", "car", "truck"), 400, "`type`"),
        (decide(client, "block", "car", "truck"), 400, "just `term`"),
        (decide(client, "block", "car"), 409, "accepted relation"),
    ]:
        assert (response.status_code, words in response.json()["detail"]) == (status, True), words


def test_downloads_are_the_exports(client, served, tmp_path):
    for format, name in {"skos": "thesaurus.ttl", "csv": "relations.csv"}.items():
        served.export(format, tmp_path / name)
        response = client.get(f"/api/export/{format}")
        assert response.content == (tmp_path / name).read_bytes()
        assert name in response.headers["Content-Disposition"]
    for format in ("solr", "jsonl", "terms"):
        assert "automobile" in client.get(f"/api/export/{format}").text
    assert "action,term" in client.get("/api/export/decisions").text


def test_openapi_describes_the_routes(client):
    operation = get(client, "openapi.json")["paths"]["/api/entry"]["get"]
    assert values(operation["parameters"], "name", "required") == [
        ("term", True),
        ("concept", False),
    ]
    assert client.get("/docs").status_code == 404


def test_explanations_and_expansions(client):
    examples = get(client, "explain", term="cars", other="truck")["examples"]
    assert "truck" in examples[0]["sentence"]
    sentences = values(get(client, "examples", term="Trucks"), "sentence")
    assert [("truck" in sentence) for sentence in sentences] == [True, True]
    expanded = get(client, "expand", q="car")
    assert expanded[0] == {"term": "car", "weight": 1}
    assert "automobile" in values(expanded, "term")


def test_a_definition_is_accepted_set_and_withdrawn(client):
    def define(**fields):
        return client.post("/api/decisions", json={"action": "define", "term": "car", **fields})

    def shown():
        entry = get(client, "entry", term="car")
        return entry["definition"], entry["definition_origin"], entry["definition_status"]

    define()
    assert shown() == ("A road vehicle.", "dictionary", "accepted")
    define(text="Mine.")
    assert shown() == ("Mine.", "editor", "accepted")
    assert "give just `term`, and a `text`" in define(related="truck").json()["detail"]
    assert "give just `term`," in define(action="keep", text="Mine.").json()["detail"]
    client.delete("/api/decisions", params={"term": "car", "action": "define"})
    assert shown() == ("A road vehicle.", "dictionary", "proposed")
