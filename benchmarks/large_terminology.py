"""Time and memory with a generated UMLS of ten million names, since the real one needs a licence.

    uv run benchmarks/large_terminology.py DATA

The names are MeSH's, and combinations. One in a hundred repeats a MeSH name, which makes it ambiguous.
"""

import sys
import tempfile
from pathlib import Path

from measure import Report, cli

NAMES = 10_000_000
RELATIONS = 10_000_000

MRCONSO = f"""
    WITH known AS (
        SELECT row_number() OVER (ORDER BY concept_id, term) - 1 AS n, * FROM terms WHERE NOT contains(term, '|')
    ),
    made AS (
        SELECT i, hash(i) % size AS first, hash(i, 1) % size AS second
        FROM range({NAMES}) r(i), (SELECT count(*) AS size FROM known)
        WHERE i >= size
    ),
    names AS (
        SELECT 'C' || concept_id AS cui, term, concept_id AS code, 'MSH' AS source FROM known
        UNION ALL
        SELECT 'C' || i // 3, a.term || CASE WHEN i % 100 = 0 THEN '' ELSE ' ' || split_part(b.term, ' ', 1) END,
               'X', 'GEN'
        FROM made JOIN known a ON a.n = first JOIN known b ON b.n = second
    )
    SELECT printf('%s|ENG|P|L|PF|S|Y|A%d|||%s|%s|MH|%s|%s|0|N||', cui, row_number() OVER (), code, source, code, term)
    FROM names
"""
MRREL = f"""
    SELECT printf('C%d|A|CUI|RO|C%d|A|CUI||R||GEN|GEN|||N||',
                  i // 3, (hash(i) % (1 + hash(i, 1) % {NAMES // 3}))::BIGINT)
    FROM range({RELATIONS}) r(i)
"""


def main(data: Path) -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        work, db = Path(folder), Path(folder) / "large"
        cli("ingest", "--db", work / "mesh", data / "terminology/mesh")
        files = {work / "MRCONSO.RRF": MRCONSO, work / "MRREL.RRF": MRREL}
        for path, query in files.items():
            cli(
                "sql",
                "--db",
                work / "mesh",
                "--memory",
                "8GB",
                f"COPY ({query}) TO '{path}' (HEADER false, QUOTE '', DELIMITER '\t')",
            )
        report.command(f"cli ingest, {NAMES:,} names and {RELATIONS:,} relations", cli("ingest", "--db", db, *files))
        report.command("cli ingest, corpora/pubmed", cli("ingest", "--db", db, data / "corpora/pubmed"))
        for method in ("related", "auto"):
            report.command(f"cli wsd --method {method}", cli("wsd", "--db", db, "--method", method))
        report.command("cli annotate", cli("annotate", "--db", db, "Aspirin eased the fever of a common cold."))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
