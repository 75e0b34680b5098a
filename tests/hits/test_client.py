"""Asking search engines: their dialects, their failures, and the care of keys."""

import logging
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from thesaurus.config import convert_named
from thesaurus.ingest.sources import KINDS
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.remote import client as module
from thesaurus_etl.sources.remote.client import Client
from thesaurus_etl.sources.remote.endpoint import NoAnswerError, UnavailableError

KEY = "s3cr3t/+key"


def source(engine, kind, **settings):
    usual = {
        "opensearch": {"url": f"{engine.url}/farm/", "field": "text"},
        "mediawiki": {"url": f"{engine.url}/api.php", "contact": "me@example.org"},
        "json-hits": {
            "url": f"{engine.url}/select?q={{query}}",
            "count_path": "response.numFound",
            "size": 9,
        },
    }
    table = {"kind": kind, **usual[kind], **settings}
    return convert_named({k: v for k, v in table.items() if v is not None}, "kind", KINDS, "here")


def count(source, *queries):
    client = Client(source.endpoint)
    with client.connected():
        return [source.ask(client, terms).hits for terms in queries]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The client's sleeps, on a clock that only they move."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), time=lambda: 1e9)
    monkeypatch.setattr(module, "time", clock)
    return slept


@pytest.mark.parametrize("kind", ["opensearch", "mediawiki", "json-hits"])
def test_counts(engine, kind):
    engine.documents = [{"salt", "pepper"}, {"salt"}, {"tea"}]
    assert count(source(engine, kind), ("salt",), ("salt", "pepper"), ("tea", "salt"), ()) == [
        2,
        1,
        0,
        3,
    ]


def test_a_wiki_is_told_whom_to_contact(engine):
    count(source(engine, "mediawiki"), ("dog",))
    assert engine.asked[0].headers["User-Agent"] == "thesaurus (me@example.org)"


def test_terms_stay_text(engine, monkeypatch):
    monkeypatch.setenv("KEY", KEY)
    terms = ('a" OR title:b* \\', "R&D #1 {key}")
    count(source(engine, "opensearch"), terms)
    count(source(engine, "mediawiki"), terms)
    count(
        source(engine, "json-hits", url=engine.url + "/select?q={query}&k={key}", key_env="KEY"),
        terms,
    )
    structured, wiki, solr = engine.asked
    assert structured.terms == list(terms)
    assert wiki.srsearch == '"a OR title:b" "R&D #1 key"'
    assert (solr.q, solr.k) == ('"a OR title:b" AND "R&D #1 key"', KEY)


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("opensearch", {"count": 5, "_shards": {"total": 2, "successful": 1, "failed": 1}}),
        ("opensearch", {"count": 5, "_shards": {"total": 2, "successful": 1, "failed": 0}}),
        ("opensearch", {"count": 5, "terminated_early": True}),
        ("mediawiki", {"query": {"searchinfo": {"totalhits": 22, "approximate_totalhits": True}}}),
        ("mediawiki", {"error": {"code": "cirrussearch-query-too-long"}}),
        ("mediawiki", {"query": {"search": []}}),
        ("json-hits", {"response": {"numFound": 5, "numFoundExact": False}}),
        ("json-hits", {"response": {"numFound": 5}, "responseHeader": {"partialResults": True}}),
        *(
            ("json-hits", {"response": {"numFound": bad}})
            for bad in (-1, 1.5, True, "many", 10**20)
        ),
        ("json-hits", b"<html>Sign in</html>"),
    ],
)
def test_what_is_not_an_exact_count_is_refused(engine, kind, reply):
    engine.trouble = lambda terms: (200, {}, reply)
    with pytest.raises(NoAnswerError):
        count(source(engine, kind), ("dog",))


def test_pubmed_counts_in_text_and_drops_unknown_phrases(engine):
    pubmed = source(engine, "json-hits", count_path="esearchresult.count", phrase='"{term}"[tiab]')

    def reply(terms):
        unknown = {"quotedphrasesnotfound": [term for term in terms if term == "zzz"]}
        return 200, {}, {"esearchresult": {"count": "117315", "warninglist": unknown}}

    engine.trouble = reply
    assert count(pubmed, ("dog",)) == [117_315]
    assert engine.asked[0].q == '"dog"[tiab]'
    with pytest.raises(NoAnswerError, match="quotedphrasesnotfound"):
        count(pubmed, ("dog", "zzz"))


def test_the_rate_and_retry_after_are_kept(engine, waits):
    troubles = [
        (429, {"Retry-After": "7"}, {}),
        (503, {"Retry-After": formatdate(1e9 + 30, usegmt=True)}, {}),
        (200, {}, {"error": {"code": "maxlag"}}),
    ]
    engine.trouble = lambda terms: troubles and troubles.pop(0)
    assert count(source(engine, "mediawiki", rate=2), (), ()) == [240, 240]
    assert waits == [0, 7, 30, 8, 0.5]


@pytest.mark.parametrize(
    ("trouble", "settings", "message", "requests"),
    [
        ((429, {"Retry-After": "86400"}, {}), {}, "86,400 s", 1),
        ((503, {}, {}), {}, "4 times", 4),
        ((503, {}, {}), {"budget": 2}, "budget", 2),
        ((401, {}, {}), {}, "HTTP 401", 1),
        (None, {"key_env": "NO_SUCH_VARIABLE"}, "not set", 0),
    ],
)
def test_asking_stops(engine, trouble, settings, message, requests):
    engine.trouble = lambda terms: trouble
    with pytest.raises(UnavailableError, match=message):
        count(source(engine, "opensearch", **settings), ("dog",))
    assert len(engine.asked) == requests


@pytest.mark.parametrize(
    ("settings", "header", "value"),
    [({"key_header": "X-Key"}, "X-Key", "pw"), ({"user": "me"}, "Authorization", "Basic bWU6cHc=")],
)
def test_a_key_may_go_in_a_header(engine, monkeypatch, settings, header, value):
    monkeypatch.setenv("KEY", "pw\n")
    count(source(engine, "opensearch", key_env="KEY", **settings), ())
    assert engine.asked[0].headers[header] == value


def test_a_key_reaches_no_log_message_or_redirect(engine, monkeypatch, caplog):
    monkeypatch.setenv("KEY", KEY)
    caplog.set_level(logging.DEBUG)
    engine.trouble = lambda terms: (302, {"Location": f"{engine.url}/select?k={KEY}"}, KEY)
    keyed = source(engine, "json-hits", url=engine.url + "/select?q={query}&k={key}", key_env="KEY")
    with pytest.raises(UnavailableError, match="redirect") as raised:
        count(keyed, ("dog",))
    assert len(engine.asked) == 1
    assert "s3cr3t" not in caplog.text + str(raised.value)


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("opensearch", {"url": None}, "url"),
        ("opensearch", {"url": "127.0.0.1:9200/farm"}, "http://"),
        ("opensearch", {"url": "http://me:s3cr3t@127.0.0.1/farm"}, "key_env"),
        ("opensearch", {"key_env": "s3cr3t"}, "environment variable"),
        ("mediawiki", {"contact": None}, "contact"),
        ("mediawiki", {"contact": "me"}, "e-mail"),
        ("json-hits", {"url": "http://127.0.0.1/?q={query}&api_key=s3cr3t"}, "key_env"),
        ("json-hits", {"url": "http://127.0.0.1/?q={query}&api_key={key}"}, "`key_env` is missing"),
        ("json-hits", {"url": "http://127.0.0.1/"}, "{query}"),
        ("json-hits", {"size": None}, "size"),
        ("json-hits", {"phrase": "{term}"}, "double quotes"),
    ],
)
def test_mistaken_settings(engine, kind, settings, message):
    with pytest.raises(UserError, match=message) as raised:
        source(engine, kind, **settings)
    assert "s3cr3t" not in str(raised.value)
