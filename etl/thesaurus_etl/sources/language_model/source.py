"""The settings of a language model, and the files in which a batch service is asked and replies."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from msgspec import Meta, field

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.dumps import parse_lines
from thesaurus_etl.sources.language_model.questions import Batch, request_body
from thesaurus_etl.sources.remote.endpoint import Budget, Endpoint, Rate, Request, check_address
from thesaurus_etl.sources.source import Reading, Source

ROUTE = "/chat/completions"
UNNAMED = "MODEL"  # in a file of questions, if the source names none
_OURS = ("model", "messages", "response_format", "stream")


class Reply(NamedTuple):
    """A line of a batch's output."""

    id: str
    completion: Any  # None if the request failed


class LanguageModel(Source, kw_only=True, frozen=True):
    url: str | None = None
    model: Annotated[str, Meta(min_length=1)] | None = None
    key_env: str | None = None
    budget: Budget = 1200
    rate: Rate = 2
    parallel: Annotated[int, Meta(ge=1, le=64)] = 1  # requests at a time
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 600  # seconds
    terms_per_request: Annotated[int, Meta(ge=1, le=100)] = 10
    sentences: bool = True
    options: dict[str, Any] = field(default_factory=dict)  # further fields of each request

    def __post_init__(self) -> None:
        if self.url is not None:
            check_address(self.url, self.key_env)
            if not self.model:
                raise ValueError("`model` is missing: give the name that the server knows it by")
        if taken := [name for name in _OURS if name in self.options]:
            raise ValueError(f"`options` may not set `{taken[0]}`")

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.budget, self.rate, self.timeout, self.key_env, key_prefix="Bearer ")

    def origin(self) -> str:
        return ", ".join(filter(None, [self.url, *self.patterns]))

    def files(self, reading: Reading) -> list[Path]:
        if not self.url and not self.patterns:
            raise UserError("It needs a server's `url`, or the `path` of a file of answers.")
        return super().files(reading) if self.patterns else []

    def body(self, batch: Batch) -> dict[str, Any]:
        return request_body(batch, self.model or UNNAMED, self.options)

    def request(self, batch: Batch) -> Request:
        """The `url` may end with the route, or stop before it as the services' libraries' do."""
        parts = urlsplit(self.url or "")
        path = parts.path.rstrip("/").removesuffix(ROUTE) or "/v1"
        return Request(batch.id, parts._replace(path=path + ROUTE).geturl(), self.body(batch))

    def batch_line(self, batch: Batch) -> str:
        line = {"custom_id": batch.id, "method": "POST", "url": f"/v1{ROUTE}"}
        return json.dumps(line | {"body": self.body(batch)}) + "\n"

    def replies(self, reading: Reading) -> Iterator[Reply]:
        expected = "the output of a batch, in OpenAI's format"
        for path in self.files(reading):
            yield from parse_lines(path, _reply, reading.rejects, expected, self.text_encoding)


def _reply(line: bytes) -> Reply:
    match json.loads(line):
        case {"custom_id": str(id), "response": {"body": completion, **response}}:
            is_success = str(response.get("status_code", 200)) == "200"
            return Reply(id, completion if is_success else None)
        case {"custom_id": str(id), "error": _}:
            return Reply(id, None)
        case {"custom_id": _, "body": {"messages": _}}:
            raise ValueError("it is a question, and not its answer")
    raise ValueError("it needs a `custom_id`, and a `response` with a `body`")
