"""Puts the page and the API together, and on a socket."""

import re
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from thesaurus import Thesaurus, UnknownTermError
from thesaurus.publish.journal import ConflictError, OvertakenError
from thesaurus.store.database import NotBuiltError, OutageError
from thesaurus.web import build_routes, review_routes, term_routes
from thesaurus.web.access import Access, Guard
from thesaurus.web.courier import Courier
from thesaurus_etl.errors import UserError

# A last sentence that names a command of an editor's, for which the page has a button
_ADVICE = re.compile(r"(?<=[.?]) [^.?]*`thesaurus (?:decide|subjects)[^`]*`[^.?]*\.$")
_STATUSES = {
    UnknownTermError: 404,
    ConflictError: 409,
    OvertakenError: 409,
    NotBuiltError: 503,
    OutageError: 503,
}


def create_app(thesaurus: Thesaurus, access: Access) -> Guard:
    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(
        title="Thesaurus",
        version="1",
        lifespan=(courier := Courier(thesaurus)).running,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={UserError: _user_error, RequestValidationError: _invalid_request},
    )
    app.state.thesaurus, app.state.access, app.state.courier = thesaurus, access, courier
    for routes in (term_routes, review_routes, build_routes):
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, access)


def server(thesaurus: Thesaurus, access: Access) -> uvicorn.Server:
    if thesaurus.status().published is None:
        raise NotBuiltError
    app = create_app(thesaurus, access)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", server_header=False))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port} of {host}: {str(error.strerror).partition(' (')[0]}."
            " Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


async def _user_error(_: Request, error: UserError) -> JSONResponse:
    more = {name: getattr(error, name) for name in ("nearest", "step") if hasattr(error, name)}
    return JSONResponse(
        {"detail": _ADVICE.sub("", str(error)), **more}, _STATUSES.get(type(error), 400)
    )


async def _invalid_request(_: Request, error: RequestValidationError) -> JSONResponse:
    problems = (f"`{each['loc'][-1]}`: {each['msg']}." for each in error.errors())
    return JSONResponse({"detail": " ".join(problems).encode(errors="replace").decode()}, 422)
