"""Sources that have been read but not committed, so that an interrupted ingest need not read them again."""

from contextlib import suppress
from pathlib import Path

from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Manifest, Part, Source
from medsense.schema.parts import flush_to_disk
from medsense.schema.store import SPILL, Transaction


def stage(root: Path, source: Source, parts: list[Part]) -> None:
    flush_to_disk(root, parts)
    (root / SPILL).mkdir(exist_ok=True)
    (root / SPILL / f"{source.fingerprint}.json").write_text(Manifest(parts, [source]).to_json(), encoding="utf-8")


def staged(transaction: Transaction) -> dict[str, tuple[Source, list[Part]]]:
    """By fingerprint. They last until the next write ends."""
    found = {}
    for path in (transaction.root / SPILL).glob("*.json"):
        with suppress(MedsenseError):  # cut short by the interruption
            record = Manifest.from_json(path.read_bytes(), path)
            [source] = record.sources
            is_whole = all((transaction.root / part.path).exists() for part in record.parts)
            if is_whole and source.number >= transaction.manifest.next_source:
                found[source.fingerprint] = source, record.parts
    return found
