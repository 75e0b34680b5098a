"""What some tests need beyond the Python packages. CI must have all of it."""

import os

import pytest

IN_CI = bool(os.environ.get("CI"))


def require(is_present, what):
    """Skip the test if something is missing. In CI, fail it, since nobody would see a skip."""
    if not is_present:
        (pytest.fail if IN_CI else pytest.skip)(f"needs {what}")
