"""What the web page offers, Python and the command offer too."""

from dataclasses import asdict

import pytest

from thesaurus import Thesaurus, UnknownTermError, UserError
from thesaurus.store.database import NotBuiltError


def test_python_gives_what_the_routes_do(client, served):
    for route, found in {
        "review/relations": served.review_relations(),
        "review/relations?type=related&limit=2": served.review_relations("related", 2),
        "review/terms": served.review_terms(),
        "suggest?q=dark": served.suggest(" dark\0"),
        "tree": served.tree(),
        "tree?term=vehicles": served.tree("vehicles"),
        "graph?term=cars": served.graph("cars"),
        "evidence?term=car&other=truck": served.evidence("car", "truck"),
    }.items():
        assert client.get(f"/api/{route}").json() == [*map(asdict, found)] != [], route
    assert served.path("Automobiles") == ["artifact", "vehicle"]


def test_the_command_shows_the_same_queues(client, run):
    for options, route in {
        "": "relations",
        "--type related,synonym --limit 3": "relations?type=related&type=synonym&limit=3",
        "--kind terms": "terms",
    }.items():
        shown = run("review", "--json", *options.split()).json
        assert shown == client.get(f"/api/review/{route}").json() != []
    header, first = map(str.split, run("review", "--limit", 1).out.splitlines())
    assert header == ["term", "related", "type", "score"]
    assert first[:3] == ["vehicle", "artifact", "broader"]
    assert run("review", "--kind=terms", "--limit=1").out.split()[:3] == [
        "term",
        "frequency",
        "car",
    ]
    assert "Did you mean 'broader'?" in run("review", "--type", "braoder").error
    assert "--type" in run("review", "--kind", "terms", "--type", "broader").error
    assert run("review", "--kind", "labels").code == 2


def test_a_wrong_argument_is_named(served):
    for call, message in [
        (lambda: served.review_relations(["narrower"]), "'narrower'"),
        (lambda: served.review_relations(limit=0), "`limit` is 0"),
        (lambda: served.review_terms(10**20), "`limit`"),
        (lambda: served.suggest("a", "5"), "`limit` is '5'"),
        (lambda: served.tree(offset=-1), "`offset` is -1"),
        (lambda: served.graph("car", 1.5), "`limit` is 1.5"),
    ]:
        with pytest.raises(UserError, match=message):
            call()
    for method in (served.tree, served.path, served.graph):
        with pytest.raises(UnknownTermError, match="Did you mean 'truck'"):
            method("trukc")


def test_a_database_with_no_build_asks_for_one(config, run):
    with Thesaurus(config) as thesaurus:
        for call in (thesaurus.suggest, thesaurus.tree, lambda: thesaurus.evidence("a", "b")):
            with pytest.raises(NotBuiltError):
                call()
        assert "Run `thesaurus build`" in run("review").error
        thesaurus.upgrade()
        for call in (thesaurus.review_relations, thesaurus.review_terms):
            with pytest.raises(NotBuiltError):
                call()
