"""What the search engines that are asked over HTTP share: their settings, requests and errors."""

import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from msgspec import Meta

from thesaurus_etl.sources.hits.source import HitSource
from thesaurus_etl.sources.source import Reading

_WRITTEN_KEY = re.compile(r"[?&][\w-]*(key|token|secret|password)=(?!\{key\})", re.IGNORECASE)


class NoCountError(Exception):
    """This query got no exact count, though others may. The message never quotes the reply."""


class BusyError(Exception):
    """The engine wants to be asked again later."""


class UnavailableError(Exception):
    """There is no point in asking more for now."""


class Request(NamedTuple):
    query: str  # as the cache records it
    url: str  # may hold the placeholder {key}
    body: Any = None  # JSON to post


class LiveSource(HitSource, kw_only=True, frozen=True):
    url: str
    budget: Annotated[int, Meta(ge=0)] = 1000  # requests in one command
    rate: Annotated[float, Meta(ge=0.001)] = 1  # requests a second
    max_age_days: Annotated[float, Meta(gt=0, le=36_500)] | None = None
    key_env: str | None = None  # the name of the environment variable that holds the key
    key_header: str = "Authorization"  # where the key goes, unless the URL has {key}
    user: str | None = None  # makes the key this user's password

    def __post_init__(self) -> None:
        # No message quotes a value: a mistake may have put the key there.
        parts = urlsplit(self.url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "{" in parts.netloc:
            raise ValueError("`url` must begin with http:// or https:// and a host")
        if "@" in parts.netloc or _WRITTEN_KEY.search(self.url):
            raise ValueError(
                "`url` is stored and shown, so it must hold no key or password. Put that in an"
                " environment variable, and name the variable in `key_env`"
            )
        if self.key_env is not None and not re.fullmatch(r"[A-Z_][A-Z\d_]*", self.key_env):
            raise ValueError('`key_env` must name an environment variable, such as "SEARCH_KEY"')
        if not self.key_env and (self.user or "{key}" in self.url):
            raise ValueError("`key_env` is missing: it names the variable that holds the key")

    def origin(self) -> str:
        return self.url

    def provider(self, name: str) -> str:
        """File counts by address, so that those of two indexes are never mixed."""
        return self.origin()

    def files(self, reading: Reading) -> list[Path]:
        return []

    def agent(self) -> str:
        return "thesaurus"

    def request(self, terms: tuple[str, ...]) -> Request:
        """Ask how many documents have all these terms. With none, that is the index's size."""
        raise NotImplementedError

    def count(self, reply: Any, terms: tuple[str, ...]) -> int:
        raise NotImplementedError
