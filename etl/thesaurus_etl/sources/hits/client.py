"""Asks a search engine for counts, one at a time, within a budget and a rate limit."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import quote

import httpx

from thesaurus_etl.records import HitCount
from thesaurus_etl.sources.hits.live import (
    BusyError,
    LiveSource,
    NoCountError,
    Request,
    UnavailableError,
)

ATTEMPTS = 4
FIRST_WAIT, LONGEST_WAIT, TIMEOUT = 2.0, 120, 30  # seconds
BUSY = (429, 502, 503, 504)
BAD_QUERY = (400, 413, 414, 422, 500)


class Client:
    """Asks one engine. Its budget and rate limit hold across all `connected` blocks."""

    def __init__(self, source: LiveSource) -> None:
        self.source, self.requests = source, 0
        self._not_before = 0.0

    @contextmanager
    def connected(self) -> Iterator[None]:
        # A redirect could take the key to another host, so none is followed.
        headers = {"User-Agent": self.source.agent()}
        with httpx.Client(headers=headers, timeout=TIMEOUT, follow_redirects=False) as self._http:
            yield

    def count(self, terms: tuple[str, ...]) -> HitCount:
        request = self.source.request(terms)
        for attempt in range(ATTEMPTS):
            response = self._send(request)
            try:
                hits = self.source.count(_reply(response), terms)
                return HitCount(terms, hits, query=request.query)
            except BusyError as error:
                reason, wait = str(error), retry_after(response.headers.get("Retry-After", ""))
                wait = FIRST_WAIT * 2**attempt if wait is None else wait
                self._not_before = max(self._not_before, time.monotonic() + wait)
                if wait > LONGEST_WAIT:
                    raise UnavailableError(
                        f"{reason}, and asks for {wait:,.0f} s of rest"
                    ) from None
        raise UnavailableError(f"{reason}, {ATTEMPTS} times running")

    def _send(self, request: Request) -> httpx.Response:
        source, url = self.source, request.url
        key = os.environ.get(source.key_env, "").strip() if source.key_env else ""
        if source.key_env and not key:
            raise UnavailableError("the variable that its `key_env` names is not set")
        if self.requests >= source.budget:
            raise UnavailableError(f"its `budget` of {source.budget:,} requests is spent")
        options: dict[str, Any] = {}
        if "{key}" in source.url:
            url = url.replace("{key}", quote(key, safe=""))
        elif source.user:
            options["auth"] = (source.user, key)
        elif key:
            options["headers"] = {source.key_header: key.encode()}
        time.sleep(max(self._not_before - time.monotonic(), 0))
        self.requests, self._not_before = self.requests + 1, time.monotonic() + 1 / source.rate
        try:
            with _unlogged():
                method = "POST" if request.body else "GET"
                return self._http.request(method, url, json=request.body, **options)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # The library's own message may quote the URL or a header.
            raise UnavailableError(f"it cannot be reached ({type(error).__name__})") from None


def _reply(response: httpx.Response) -> Any:
    status = response.status_code
    reason = f"it answered HTTP {status}"
    if status in BUSY:
        raise BusyError(reason)
    if status in BAD_QUERY:
        raise NoCountError(reason)
    if 300 <= status < 400:
        raise UnavailableError(f"{reason}, a redirect; set `url` to the final address")
    if status != 200:
        raise UnavailableError(f"{reason}; check its `url` and its key")
    try:
        return response.json()
    except ValueError:
        raise NoCountError("the reply is not JSON") from None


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
