"""Times the steps of a build, for its log and its record."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def timed(name: str, timings: dict[str, float]) -> Iterator[None]:
    """Record a step's own seconds, without those of the steps that it sets off."""
    start, before = time.perf_counter(), sum(timings.values())
    yield
    seconds = time.perf_counter() - start - (sum(timings.values()) - before)
    timings[name] = timings.get(name, 0) + round(seconds, 3)
    log.log(logging.INFO if seconds >= 1 else logging.DEBUG, "%s: %.1f s", name, seconds)
