"""Running a step on each shard that lacks its result, and committing as it goes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa

from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import read_part
from medsense.schema.store import Transaction

Tables = dict[str, pa.Table]
Step = Callable[[Tables, int | None], list[Part]]  # from a shard's tables and key; it can be sent to a worker

_BYTES_UNPACKED = 3  # of text, for each byte of its Parquet file


def run_on_shards(
    transaction: Transaction,
    step: Step,
    shards: list[Part],
    inputs: Iterable[str],
    description: str,
    resources: Resources,
) -> None:
    """`shards` are parts of `documents`, and `inputs` the tables that the step reads."""
    if not shards:
        return
    parts = defaultdict(list)
    for part in transaction.manifest.parts_of(*inputs):
        parts[part.shard].append(part)
    tasks = [(step, transaction.root, parts[shard.shard]) for shard in shards]
    for made in map_tasks(_run, tasks, [shard.size * _BYTES_UNPACKED for shard in shards], description, resources):
        transaction.add(made)
        transaction.checkpoint()


def _run(task: tuple[Step, Path, list[Part]]) -> list[Part]:
    step, root, parts = task
    return step({part.table: read_part(root, part) for part in parts}, parts[0].shard)
