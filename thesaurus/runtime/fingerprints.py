"""Digests that tell whether stored work is still current."""

import hashlib
from typing import Any

import msgspec

# Raise this when a change to the code alters what a stage computes from the same inputs.
ALGORITHMS = 3


def fingerprint(*inputs: Any) -> str:
    encoded = msgspec.json.encode([ALGORITHMS, inputs], order="deterministic")
    return hashlib.sha256(encoded).hexdigest()[:32]
