"""Generated inputs of real sizes, since UMLS needs a licence and PubMed is not at hand.

They are made by SQL from a database that holds MeSH and some real abstracts.
"""

from pathlib import Path

from bench import Bench

from medsense import Database
from medsense.schema.parts import quoted

FILE_DOCUMENTS = 25_000
_STEPS = Path(__file__).with_name("generators")
_PIPED = "HEADER false, QUOTE '', DELIMITER '\t'"


def write_umls(bench: Bench, name: str, names: int, relations: int = 0, cooccurrences: int = 0) -> Path:
    (folder := bench.work / name).mkdir(exist_ok=True)
    for table, rows in {"MRCONSO": names, "MRREL": relations, "MRCOC": cooccurrences}.items():
        if rows:
            _write(bench, table.lower(), folder / f"{table}.RRF", _PIPED, rows=rows, names=names)
    _write(bench, "mrsty", folder / "MRSTY.RRF", _PIPED, names=names)
    return folder


def write_abstracts(bench: Bench, first: int, count: int) -> list[Path]:
    """JSONL files. An abstract depends on its number alone, so a smaller corpus is the start of a larger."""
    (folder := bench.work / "abstracts").mkdir(exist_ok=True)
    paths = []
    for start in range(first, first + count, FILE_DOCUMENTS):
        end = min(start + FILE_DOCUMENTS, first + count)
        paths.append(folder / f"{start:08}-{end:08}.jsonl")
        _write(bench, "abstracts", paths[-1], "FORMAT json", first=start, last=end)
    return paths


def _write(bench: Bench, step: str, path: Path, options: str, **parameters: int) -> None:
    if not path.exists():
        real, draft = bench.database("real", bench.data / "terminology/mesh", base=bench.pubmed()), bench.work / "rows"
        with Database(real, memory="8GB").connect() as duck:
            duck.execute((_STEPS / "macros.sql").read_text(encoding="utf-8"))
            query = (_STEPS / f"{step}.sql").read_text(encoding="utf-8")
            duck.execute(f"COPY ({query}) TO {quoted(str(draft))} ({options})", parameters)
        draft.rename(path)
