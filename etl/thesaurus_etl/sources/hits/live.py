"""What the search engines that are asked over HTTP share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from thesaurus_etl.records import HitCount
from thesaurus_etl.sources.hits.source import HitSource
from thesaurus_etl.sources.remote.endpoint import Budget, Endpoint, Rate, Request, check_address
from thesaurus_etl.sources.source import Reading

if TYPE_CHECKING:
    from thesaurus_etl.sources.remote.client import Client

TIMEOUT = 30  # seconds


class LiveSource(HitSource, kw_only=True, frozen=True):
    url: str
    budget: Budget = 1000
    rate: Rate = 1
    max_age_days: Annotated[float, Meta(gt=0, le=36_500)] | None = None
    key_env: str | None = None
    key_header: str = "Authorization"
    user: str | None = None

    def __post_init__(self) -> None:
        check_address(self.url, self.key_env, self.user)

    @property
    def endpoint(self) -> Endpoint:
        key = self.key_env, self.key_header
        return Endpoint(self.budget, self.rate, TIMEOUT, *key, user=self.user, agent=self.agent())

    def origin(self) -> str:
        return self.url

    def provider(self, name: str) -> str:
        """File counts by address, so that those of two indexes are never mixed."""
        return self.origin()

    def files(self, reading: Reading) -> list[Path]:
        return []

    def agent(self) -> str:
        return "thesaurus"

    def ask(self, client: "Client", terms: tuple[str, ...]) -> HitCount:
        request = self.request(terms)
        hits = client.ask(request, lambda reply: self.count(reply, terms))
        return HitCount(terms, hits, query=request.query)

    def request(self, terms: tuple[str, ...]) -> Request:
        """Ask how many documents have all these terms. With none, that is the index's size."""
        raise NotImplementedError

    def count(self, reply: Any, terms: tuple[str, ...]) -> int:
        raise NotImplementedError
