"""A remote source's settings, requests and errors. Unlike the client, it needs no HTTP library."""

import re
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from msgspec import Meta

Budget = Annotated[int, Meta(ge=0)]  # requests in one command
Rate = Annotated[float, Meta(ge=0.001)]  # requests a second
_WRITTEN_KEY = re.compile(r"[?&][\w-]*(key|token|secret|password)=(?!\{key\})", re.IGNORECASE)


class NoAnswerError(Exception):
    """This request got no usable answer, though others may. The message never quotes the reply."""


class BusyError(Exception):
    """The server wants to be asked again later."""


class UnavailableError(Exception):
    """There is no point in asking more for now."""


class Endpoint(NamedTuple):
    """How a server is asked."""

    budget: int
    rate: float
    timeout: float  # seconds
    key_env: str | None  # the name of the environment variable that holds the key
    key_header: str = "Authorization"  # where the key goes, unless the URL has {key}
    key_prefix: str = ""
    user: str | None = None  # makes the key this user's password
    agent: str = "thesaurus"


class Request(NamedTuple):
    query: str  # as the cache records it
    url: str  # may hold the placeholder {key}
    body: Any = None  # JSON to post


def check_address(url: str, key_env: str | None, user: str | None = None) -> None:
    """No message quotes a value: a mistake may have put the key there."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or "{" in parts.netloc:
        raise ValueError("`url` must begin with http:// or https:// and a host")
    if "@" in parts.netloc or _WRITTEN_KEY.search(url):
        raise ValueError(
            "`url` is stored and shown, so it must hold no key or password. Put that in an"
            " environment variable, and name the variable in `key_env`"
        )
    if key_env is not None and not re.fullmatch(r"[A-Z_][A-Z\d_]*", key_env):
        raise ValueError('`key_env` must name an environment variable, such as "SERVICE_KEY"')
    if not key_env and (user or "{key}" in url):
        raise ValueError("`key_env` is missing: it names the variable that holds the key")
