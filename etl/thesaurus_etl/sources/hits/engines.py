"""How each kind of search engine is asked for a count, and where its reply has it."""

import json
import re
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from msgspec import Meta

from thesaurus_etl.sources.hits.live import LiveSource
from thesaurus_etl.sources.hits.source import MOST_HITS
from thesaurus_etl.sources.remote.endpoint import BusyError, NoAnswerError, Request

# What would end a quoted phrase, or is a wildcard or a macro even inside one.
_SYNTAX = re.compile(r'["“”„‟＂«»\\*?~{}]')
_CONTACT = re.compile(r"[ -~]*(\w@[\w-]+\.\w|https?://\w)[ -~]*")

# Where engines admit to an error, an estimate, a lower bound or a term that they left out.
WARNINGS = (
    *("error", "approx", "timed_out", "terminated_early", "_shards.failed"),
    *("responseHeader.partialResults", "responseHeader.segmentTerminatedEarly"),
    "query.searchinfo.approximate_totalhits",
    *("esearchresult.ERROR", "esearchresult.errorlist.phrasesnotfound"),
    "esearchresult.warninglist.quotedphrasesnotfound",
    "esearchresult.warninglist.phrasesignored",
)
ASSURANCES = {"response.numFoundExact": True, "hits.total.relation": "eq"}


class OpenSearch(LiveSource, kw_only=True, frozen=True):
    """Elasticsearch too. The `url` ends with the index."""

    field: str
    budget: Annotated[int, Meta(ge=0)] = 10_000
    rate: Annotated[float, Meta(ge=0.001)] = 100

    def origin(self) -> str:
        return f"{self.url.rstrip('/')}, field {self.field}"

    def request(self, terms: tuple[str, ...]) -> Request:
        phrases = [{"match_phrase": {self.field: term}} for term in terms]
        query = {"bool": {"filter": phrases}} if terms else {"exists": {"field": self.field}}
        url = f"{self.url.rstrip('/')}/_count"
        return Request(json.dumps(query, ensure_ascii=False), url, {"query": query})

    def count(self, reply: Any, terms: tuple[str, ...]) -> int:
        # A shard that is on no node is not reported as failed.
        if at(reply, "_shards.successful") != at(reply, "_shards.total"):
            raise NoAnswerError("some shards did not answer")
        return exact_count(reply, "count")


class MediaWiki(LiveSource, kw_only=True, frozen=True):
    """The `url` ends with api.php."""

    contact: str  # the operator's own: wikis limit anonymous clients severely

    def __post_init__(self) -> None:
        super().__post_init__()
        if not _CONTACT.fullmatch(self.contact):
            raise ValueError("`contact` must be your e-mail address or web page, in ASCII")

    def agent(self) -> str:
        return f"thesaurus ({self.contact})"

    def request(self, terms: tuple[str, ...]) -> Request:
        query = " ".join(f'"{plain(term)}"' for term in terms)
        search = {"list": "search", "srsearch": query, "srwhat": "text", "srnamespace": 0}
        search |= {"srinfo": "totalhits", "srlimit": 1, "srprop": ""}
        wanted = search if terms else {"meta": "siteinfo", "siprop": "statistics"}
        common = {"action": "query", "maxlag": 5, "format": "json", "formatversion": 2}
        return Request(query, f"{self.url}?{urlencode(common | wanted)}")

    def count(self, reply: Any, terms: tuple[str, ...]) -> int:
        if at(reply, "error.code") in ("maxlag", "ratelimited", "cirrussearch-too-busy-error"):
            raise BusyError("the wiki is busy")
        path = "query.searchinfo.totalhits" if terms else "query.statistics.articles"
        return exact_count(reply, path, ("warnings.search",))  # a search that timed out warns


class JsonEndpoint(LiveSource, kw_only=True, frozen=True):
    """The `url` has the placeholder {query}."""

    count_path: str
    phrase: str = '"{term}"'
    conjunction: str = " AND "
    warning_paths: tuple[str, ...] = ()  # a reply with anything there is not trusted

    def __post_init__(self) -> None:
        super().__post_init__()
        if "{query}" not in self.url:
            raise ValueError("`url` must have {query} where the query goes")
        if '"{term}"' not in self.phrase:
            raise ValueError('`phrase` must have "{term}", with its double quotes')
        if not self.size:
            raise ValueError("`size` is missing: give the number of documents in the index")

    def origin(self) -> str:
        return f"{self.url}, {self.count_path} of {self.phrase}{self.conjunction}{self.phrase}"

    def request(self, terms: tuple[str, ...]) -> Request:
        query = self.conjunction.join(self.phrase.replace("{term}", plain(term)) for term in terms)
        return Request(query, self.url.replace("{query}", quote(query, safe="")))

    def count(self, reply: Any, terms: tuple[str, ...]) -> int:
        return exact_count(reply, self.count_path, self.warning_paths)


def plain(term: str) -> str:
    """Make a term safe between double quotes. Engines do not index what this removes."""
    return " ".join(_SYNTAX.sub(" ", term).split())


def at(reply: Any, path: str) -> Any:
    """What a path such as "results.0.total" leads to, or None."""
    for step in path.split("."):
        if isinstance(reply, list) and step.isdecimal():
            reply = reply[int(step)] if int(step) < len(reply) else None
        else:
            reply = reply.get(step) if isinstance(reply, dict) else None
    return reply


def exact_count(reply: Any, path: str, warnings: tuple[str, ...] = ()) -> int:
    doubts = [each for each in (*WARNINGS, *warnings) if at(reply, each)]
    doubts += [each for each, good in ASSURANCES.items() if at(reply, each) not in (None, good)]
    if doubts:
        raise NoAnswerError(f"the reply's `{doubts[0]}` marks it as failed or inexact")
    found = re.fullmatch(r"(\d{1,16})(?:\.0)?", str(at(reply, path)))
    if not found or int(found[1]) > MOST_HITS:
        raise NoAnswerError(f"the reply has no count at `{path}`")
    return int(found[1])
