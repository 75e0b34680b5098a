"""Who may read and write, and what a browser may do with the answers."""

import hmac
import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from thesaurus_etl.errors import UserError

TOKEN_VARIABLE = "THESAURUS_TOKEN"
LARGEST_BODY = 65_536
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str = field(default="", repr=False)
    read_only: bool = False

    def __post_init__(self) -> None:
        remedy = "Set it to a secret, such as the output of `openssl rand -hex 24`."
        if not self.token and not is_loopback(self.host):
            raise UserError(
                f"Other machines can reach '{self.host}', so it needs {TOKEN_VARIABLE}. {remedy}"
            )
        if self.token and not re.fullmatch(r"[!-~]{16,}", self.token):
            raise UserError(
                f"{TOKEN_VARIABLE} needs 16 or more ASCII characters, and no space. {remedy}"
            )

    def refusal(self, method: str, path: str, headers: Headers) -> tuple[int, str] | None:
        """Give the status and the reason for refusing a request, or None if it may go ahead."""
        # Any site can point its own name at loopback, but it cannot know the token.
        name = re.sub(r":\d+$", "", headers.get("host", "")).strip("[]")
        if not self.token and not is_loopback(name):
            return 403, f"Use the name localhost, or start the server with {TOKEN_VARIABLE} set."
        is_reading = method in ("GET", "HEAD")
        if is_reading and not path.startswith("/api/"):
            return None  # the page's own files, which hold no data
        if _is_from_another_site(headers):
            return 403, "Requests from other sites are refused."
        if self.token and not self._has_token(headers):
            return 401, f"Send the server's {TOKEN_VARIABLE} as `Authorization: Bearer TOKEN`."
        if is_reading:
            return None
        if self.read_only:
            return 403, "This server is read-only. Start it without --read-only to decide."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY:
            return 413, f"A request needs a Content-Length of at most {LARGEST_BODY:,}."
        return None

    def _has_token(self, headers: Headers) -> bool:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        is_right = hmac.compare_digest(token.encode(), self.token.encode())
        return is_right and scheme.lower() == "bearer"


def _is_from_another_site(headers: Headers) -> bool:
    # Browsers send Sec-Fetch-Site only to HTTPS and loopback, but no proxy rewrites it.
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")


@dataclass(frozen=True)
class Guard:
    """Checks access and adds the security headers, around every route and error page."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self.app
        if scope["type"] == "http" and (
            refusal := self.access.refusal(scope["method"], scope["path"], Headers(scope=scope))
        ):
            status, reason = refusal
            challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
            answer = JSONResponse({"detail": reason}, status, challenge)
        await answer(scope, receive, send_with_headers)
