"""What the routes take, and how the slow ones wait their turn."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from anyio import Semaphore
from fastapi import Depends, Request
from pydantic import Field

from thesaurus import Thesaurus

_NO_NUL = r"^[^\x00]*$"  # PostgreSQL's text cannot hold one
Text = Annotated[str, Field(max_length=2000, pattern=_NO_NUL)]
Limit = Annotated[int, Field(ge=1, le=1000)]
Offset = Annotated[int, Field(ge=0, le=10_000_000)]


async def _thesaurus(request: Request) -> Any:
    return request.app.state.thesaurus


Served = Annotated[Thesaurus, Depends(_thesaurus)]


def one_at_a_time() -> Any:
    """Make a dependency that queues requests. Those that wait hold no thread or connection."""
    turn = Semaphore(1)

    async def wait() -> AsyncIterator[None]:
        async with turn:
            yield

    return Depends(wait, scope="function")
