"""The instance method's training sets as ARFF: a file a word and part-of-speech pattern."""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from medsense.schema.arff import data_set
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError, UsageError
from medsense.wsd.decider import run_owner
from medsense.wsd.runs import current_run

_INSTANCES = """
    SELECT pattern, nullif(left2, ''), nullif(left1, ''), nullif(right1, ''), nullif(right2, ''), concept_id
    FROM training
    WHERE concept_id IN (
        SELECT concept_id FROM stored.run_senses
        SEMI JOIN (FROM stored.decisions WHERE lower(text) = lower($term)) USING (run, name)
        WHERE run = $run
    )
    ORDER BY ALL
"""


def training_sets(con: Connection, run: str | None, terms: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    if not terms:
        raise UsageError("arff needs the words whose training sets to write: --term WORD.")
    run, settings = current_run(con.snapshot.manifest, run)
    if "instance" not in settings.method_names:
        raise MedsenseError(f"The run {run!r} has no training sets. Run `cli wsd --method instance` first.")
    con.view_parts("training", con.snapshot.manifest.parts_of("model_instance_training", owner=run_owner(run)))
    inner = slice(0, 4) if settings.context == 5 else slice(1, 3)
    attributes = [*("left2", "left1", "right1", "right2")[inner], "sense"]
    for term in terms:
        if not (rows := con.rows(_INSTANCES, term=term, run=run)):
            raise MedsenseError(f"The run {run!r} has no training instance for {term!r}.")
        for pattern, group in groupby(rows, lambda row: row[0]):
            instances = [(*row[1:5][inner], row[5]) for row in group]
            yield (
                f"{quote(term, safe='')}_{pattern}.arff",
                "".join(data_set(f"{term} {pattern}", attributes, instances)),
            )
