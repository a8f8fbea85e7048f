"""Whether the interpreted compounds still follow from what the database holds."""

from medsense.ingest.terminology.nominalisations import COMPOUND_LEXICONS
from medsense.schema.manifest import Manifest

_STAMP = "compounds:corpus"
_INPUTS = ("documents", "deletions", "units", "tuples", "tuple_counts")


def mark_current(manifest: Manifest) -> None:
    manifest.stamps[_STAMP] = _stamp(manifest)


def compounds_are_stale(manifest: Manifest) -> bool:
    """False if `cli compounds` has never run."""
    return manifest.stamps.get(_STAMP, _stamp(manifest)) != _stamp(manifest)


def _stamp(manifest: Manifest) -> str:
    return manifest.stamp(*_INPUTS, *COMPOUND_LEXICONS)
