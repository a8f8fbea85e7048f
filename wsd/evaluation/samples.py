"""Deriving a lexical sample from MeSH-indexed records, in the layout of NLM's MSH WSD set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path
from typing import Any

from medsense.ingest.corpora.evaluation_sets import ARFF_SUFFIX, SENSE_LIST
from medsense.schema import store
from medsense.schema.arff import quoted_value
from medsense.schema.connection import connect, sql_file
from medsense.schema.errors import MedsenseError
from medsense.schema.inventories import MEDICAL
from medsense.schema.parallel import Resources
from medsense.wsd.runs import prepare
from medsense.wsd.settings import Settings

_NAME_LETTERS = 50


@dataclass(frozen=True)
class Drawing:
    lang: str = "en"
    corpus: str | None = None
    least: int = 1  # instances a term
    most: int = 100


@dataclass(frozen=True)
class SampledTerm:
    term: str
    instances: int
    senses: int
    senses_seen: int


def derive_sample(root: Path, drawing: Drawing, resources: Resources) -> tuple[list[SampledTerm], dict[str, str]]:
    """The terms, and the text of each file by its name."""
    with store.write(root) as transaction:
        prepare(transaction, Settings(), MEDICAL, resources)
        with connect(transaction, resources) as con:
            rows = con.rows(sql_file(Path(__file__).with_name("sample_instances.sql")), **vars(drawing))
    if not rows:
        raise MedsenseError(
            f"No document in {drawing.lang!r} has an ambiguous term with exactly one of its senses among the "
            "record's headings. That needs indexed records, and a terminology with ambiguous names."
        )
    terms, files, taken = [], {SENSE_LIST: ""}, set[str]()
    for (_, text, senses), group in groupby(rows, lambda row: row[:3]):
        instances, term = [row[3:] for row in group], _file_name(text, taken)
        files[f"{term}{ARFF_SUFFIX}.arff"] = "".join(_arff(senses, drawing.lang, instances))
        files[SENSE_LIST] += "\t".join([term, *senses]) + "\n"
        terms.append(SampledTerm(term, len(instances), len(senses), len({row[-1] for row in instances})))
    return terms, files


def _file_name(text: str, taken: set[str]) -> str:
    """Distinct also where file names ignore case."""
    plain = re.sub(r"[^\w -]", "_", text)[:_NAME_LETTERS].strip()
    name = next(name for n in count(1) if (name := plain if n == 1 else f"{plain}_{n}").casefold() not in taken)
    taken.add(name.casefold())
    return name


def _arff(senses: list[str], lang: str, instances: list[tuple[Any, ...]]) -> Iterator[str]:
    classes = [f"M{number}" for number in range(1, len(senses) + 1)]
    yield f"@RELATION {quoted_value('_'.join(senses))}\n\n@ATTRIBUTE PMID string\n@ATTRIBUTE citation string\n"
    yield f"@ATTRIBUTE class {{{', '.join(classes)}}}\n\n@DATA\n% lang: {lang}\n"
    for record, subdomain, original, text, start, end, sense in instances:
        yield f"% subdomain: {' '.join(subdomain.split())}\n% translation_of: {' '.join((original or '').split())}\n"
        marked = quoted_value(f"{text[:start]}<e>{text[start:end]}</e>{text[end:]}")
        yield f"{record if record.isalnum() else quoted_value(record)},{marked},{classes[senses.index(sense)]}\n"
