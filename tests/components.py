"""Optional components that some tests need."""

import os

import pytest


def need(is_present, what):
    """A missing one skips the test, or in CI fails it."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Not installed: {what}")
