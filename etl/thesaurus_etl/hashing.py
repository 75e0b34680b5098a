"""Hashes that combine by arithmetic on whole arrays, and are the same on every run."""

from collections.abc import Iterable
from hashlib import blake2b, sha256
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Hashes: TypeAlias = NDArray[np.uint64]


def hashes(texts: Iterable[str]) -> Hashes:
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def mixed(values: Hashes) -> Hashes:
    """SplitMix64's finaliser: each bit of a value changes about half the bits of its result."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ (values >> np.uint64(shift))) * np.uint64(factor)
    return values ^ (values >> np.uint64(31))


def digest(text: str) -> bytes:
    """Hash a text, to identify it or to draw samples in the order of the hashes."""
    return sha256(text.encode(errors="replace")).digest()[:16]
