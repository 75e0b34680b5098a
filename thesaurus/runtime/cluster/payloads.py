"""What travels between a build and its workers, and what the workers run."""

import io
import pickle
import sys
from collections.abc import Container
from functools import cache
from importlib.metadata import version
from threading import Lock
from typing import Any

import cloudpickle
import numpy as np
from distributed import get_worker
from threadpoolctl import threadpool_limits

from thesaurus.runtime import code
from thesaurus.runtime.cluster import ClusterError
from thesaurus_etl.errors import UserError

_opening = Lock()


@cache
def release() -> str:
    """What must be the same on every machine. Two checkouts may share a version number."""
    libraries = ("distributed", "numba", "numpy", "onnxruntime", "scipy")
    return (
        f"thesaurus {version('thesaurus')} (code {code.release()[:8]}),"
        f" Python {sys.version_info.major}.{sys.version_info.minor}, "
        + ", ".join(f"{name} {version(name)}" for name in libraries)
    )


def check_release(machine: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise ClusterError(
            f"{machine} runs {theirs}, but this build runs {ours}. Install the same version on"
            " every machine, and restart the cluster."
        )


class Payload:
    """A pickled value, which Dask moves about without looking inside.

    The objects within it whose ids are among `apart` are left out, to travel in their own payloads.
    """

    def __init__(self, value: object, apart: Container[int] = ()) -> None:
        self.release = release()
        self.lacks: list[int] = []
        packer = _Packer(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        if apart:
            packer.persistent_id = lambda part: self._leave_out(part) if id(part) in apart else None
        packer.dump(value)
        self.data = np.frombuffer(file.getbuffer(), np.uint8)  # Dask sends an array uncopied

    def _leave_out(self, part: object) -> int:
        if id(part) not in self.lacks:
            self.lacks.append(id(part))
        return self.lacks.index(id(part))

    def open(self, *parts: object) -> Any:
        unpacker = pickle.Unpickler(io.BytesIO(self.data.data))
        unpacker.persistent_load = parts.__getitem__  # type: ignore[method-assign]
        return unpacker.load()

    def open_once(self, *parts: object) -> Any:
        """A worker's tasks all share the value, for as long as it holds the payload."""
        with _opening:
            if "value" not in vars(self):
                self.value = self.open(*parts)
        return self.value

    def __getstate__(self) -> dict[str, Any]:
        return {"release": self.release, "data": self.data}

    def __sizeof__(self) -> int:
        """Dask goes by this when it places tasks and spills to disk."""
        return self.data.nbytes


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if type(value).__name__ == "CPUDispatcher":  # Numba would send it to be compiled afresh
            return value.__qualname__
        return super().reducer_override(value)


def run(function: list[Payload], item: Payload) -> Payload:
    """`function` is the function's own payload, then those of the parts that it lacks."""
    return Payload(_prepared(*function)(item.open()))


def combine(merge: list[Payload], *results: Payload) -> Payload:
    return Payload(_prepared(*merge)(result.open() for result in results))


def _prepared(function: Payload, *parts: Payload) -> Any:
    # A worker may have joined since the build checked them all.
    check_release("A worker of the cluster", release(), function.release)
    # Never undone, since the limit is the whole process's and other tasks may be running.
    threadpool_limits(1)
    try:
        return function.open_once(*(part.open_once() for part in parts))
    except UserError as error:  # opening it finds the models that it uses
        raise ClusterError(f"On the Dask worker at {get_worker().address}: {error}") from None


def stop_if_cancelled(_done: int) -> None:
    """Dask cannot interrupt a running task, so a long one has to look for itself."""
    worker = get_worker()
    if worker.state.tasks[worker.get_current_task()].state == "cancelled":
        raise InterruptedError("The build no longer needs this task.")
