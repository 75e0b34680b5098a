"""Writes the exports after decisions, so that no editor waits for them or is blamed for them."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from typing import Annotated, Any

from anyio.to_thread import run_sync
from fastapi import Depends, Request

from thesaurus import Thesaurus, UserError
from thesaurus.publish.editing import Editor

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus, self._thread = thesaurus, ThreadPoolExecutor(1)
        self._next: Future[None] | None = None
        self.problem: str | None = None

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        """A server that is stopped first delivers what is due."""
        yield
        await run_sync(self._thread.shutdown)

    @contextmanager
    def editing(self, author: str | None) -> Iterator[Editor]:
        with self._thesaurus.editing(author=author, deliver=False) as editor:
            yield editor
        if self._next:  # one that has not started would only do the same
            self._next.cancel()
        self._next = self._thread.submit(self._deliver)

    def _deliver(self) -> None:
        try:
            self._thesaurus.deliver()
            self.problem = None
        except UserError as error:
            log.error("%s", error)
            self.problem = str(error)
        except Exception:
            log.exception("The exports failed.")
            self.problem = "The exports failed. The server's log says why."


async def _editing(request: Request) -> Any:
    return request.app.state.courier.editing


Editing = Annotated[Callable[[str | None], AbstractContextManager[Editor]], Depends(_editing)]
