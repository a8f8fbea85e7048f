"""`cli demo`: the main job on a packaged, model-written sample."""

import shlex
from pathlib import Path

from medsense.queries.database import Database
from medsense.queries.output import write_rows
from medsense.queries.reports import print_sense_counts
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import MANIFEST

_SAMPLE = Path(__file__).with_name("demo")
_FILES = (_SAMPLE / "sample.jsonl", _SAMPLE / "terms.tsv")
_DECISIONS = """
    SELECT doc_id AS doc,
           d.text[greatest(start_char - 24, 1) : start_char] || '[' || a.text || ']'
           || d.text[end_char + 1 : end_char + 24] AS context,
           concept_id AS sense, round(confidence, 2) AS confidence
    FROM annotations a JOIN documents d USING (corpus, doc_id)
    WHERE senses > 1
    ORDER BY lower(a.text), doc_id::INTEGER
"""
_NEXT = """
Try next:
  cli explain 2 cold{db}
  cli annotate "No fever, but a cough and a bad cold."{db}
  cli sql "SELECT name, count(*) FROM annotations GROUP BY ALL ORDER BY 2 DESC LIMIT 10"{db}
  cli wsd --method related --window document{db}
For your own data, give another --db, or first drop the sample:
  cli remove demo{db}"""


def run_demo(database: Database) -> None:
    if (database.path / MANIFEST).exists():
        own = {Path(*path.parts[-2:]) for path in _FILES}
        if any(Path(*Path(source.path).parts[-2:]) not in own for source in database.info().sources):
            raise MedsenseError(f"{database.path} holds other data. Give the demo a folder of its own with --db.")
    database.ingest(*_FILES)
    print("Each ambiguous word of a model-written English and German sample, and the sense chosen for it:\n")
    counts = database.wsd()
    decisions = database.arrow(_DECISIONS)
    write_rows(decisions.column_names, zip(*decisions.to_pydict().values(), strict=True), "table")
    print()
    print_sense_counts(counts)
    is_default = database.path == Database().path
    print(_NEXT.format(db="" if is_default else f" --db {shlex.quote(str(database.path))}"))
