"""Asks a server within a budget and a rate limit, waits while it is busy, and guards the key."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from thesaurus_etl.sources.remote.endpoint import (
    BusyError,
    Endpoint,
    NoAnswerError,
    Request,
    UnavailableError,
)

R = TypeVar("R")

ATTEMPTS = 4
FIRST_WAIT, LONGEST_WAIT = 2.0, 120  # seconds
BUSY = (429, 502, 503, 504)
BAD_QUERY = (400, 413, 414, 422, 500)
SHORTEST_SECRET = 12  # characters; a local server's key may be any word


class Client:
    """Asks one server. Its budget and rate limit hold across threads and `connected` blocks."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint, self.requests = endpoint, 0
        self._key = os.environ.get(endpoint.key_env, "").strip() if endpoint.key_env else ""
        self._not_before, self._turn = 0.0, threading.Lock()

    @contextmanager
    def connected(self) -> Iterator[None]:
        # A redirect could take the key to another host, so none is followed.
        headers, timeout = {"User-Agent": self.endpoint.agent}, self.endpoint.timeout
        self._http = httpx.Client(headers=headers, timeout=timeout, follow_redirects=False)
        with self._http, _unlogged():
            yield

    def ask(self, request: Request, read: Callable[[Any], R]) -> R:
        """Send a request, and `read` the JSON of its reply."""
        for attempt in range(ATTEMPTS):
            response = self._send(request)
            try:
                return read(_reply(response))
            except BusyError as error:
                reason, wait = str(error), retry_after(response.headers.get("Retry-After", ""))
                wait = FIRST_WAIT * 2**attempt if wait is None else wait
                if wait > LONGEST_WAIT:
                    raise UnavailableError(
                        f"{reason}, and asks for {wait:,.0f} s of rest"
                    ) from None
                with self._turn:
                    self._not_before = max(self._not_before, time.monotonic() + wait)
        raise UnavailableError(f"{reason}, {ATTEMPTS} times running")

    def is_key_in(self, text: str) -> bool:
        return len(self._key) >= SHORTEST_SECRET and self._key in text

    def _send(self, request: Request) -> httpx.Response:
        endpoint, url, key = self.endpoint, request.url, self._key
        if endpoint.key_env and not key:
            raise UnavailableError("the variable that its `key_env` names is not set")
        options: dict[str, Any] = {}
        if "{key}" in url:
            url = url.replace("{key}", quote(key, safe=""))
        elif endpoint.user:
            options["auth"] = (endpoint.user, key)
        elif key:
            prefix = "" if key.startswith(endpoint.key_prefix) else endpoint.key_prefix
            options["headers"] = {endpoint.key_header: (prefix + key).encode()}
        self._wait_turn()
        try:
            method = "POST" if request.body else "GET"
            return self._http.request(method, url, json=request.body, **options)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # The library's own message may quote the URL or a header.
            raise UnavailableError(f"it cannot be reached ({type(error).__name__})") from None

    def _wait_turn(self) -> None:
        budget, rate = self.endpoint.budget, self.endpoint.rate
        with self._turn:
            if self.requests >= budget:
                raise UnavailableError(f"its `budget` of {budget:,} requests is spent")
            time.sleep(max(self._not_before - time.monotonic(), 0))
            self.requests, self._not_before = self.requests + 1, time.monotonic() + 1 / rate


def _reply(response: httpx.Response) -> Any:
    status = response.status_code
    reason = f"it answered HTTP {status}"
    if status in BUSY:
        raise BusyError(reason)
    if status in BAD_QUERY:
        raise NoAnswerError(reason)
    if 300 <= status < 400:
        raise UnavailableError(f"{reason}, a redirect; set `url` to the final address")
    if status != 200:
        raise UnavailableError(f"{reason}; check its `url` and its key")
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise NoAnswerError("the reply is not JSON") from None


def retry_after(header: str) -> float | None:
    """The seconds to wait, which the header gives as a number or a date."""
    if header.isdecimal():
        return float(header)
    date = parsedate_tz(header)
    return max(mktime_tz(date) - time.time(), 0) if date else None


@contextmanager
def _unlogged() -> Iterator[None]:
    """Silence httpx and httpcore, whose logs of URLs and headers may hold the key."""

    def drop(_: logging.LogRecord) -> bool:
        return False

    loggers = [logging.getLogger(name) for name in ("httpx", "httpcore.http11")]
    for logger in loggers:
        logger.addFilter(drop)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(drop)
