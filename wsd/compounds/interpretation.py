"""Finding and interpreting the compounds of a whole database."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.imported import PARSERS
from medsense.ingest.syntax.parsing import parse_documents, parser_named
from medsense.ingest.syntax.tagging import tag_shards
from medsense.ingest.terminology.nominalisations import COMPOUND_LEXICONS, COMPOUNDS
from medsense.schema import store
from medsense.schema.connection import Connection, connect, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.parallel import Resources, progress
from medsense.wsd.compounds.evidence import STEPS, Evidence, count_words, find_stems, keep_rows, parsers_in
from medsense.wsd.compounds.finding import compound_batches, keep_items
from medsense.wsd.compounds.freshness import mark_current
from medsense.wsd.compounds.labels import LabelSet, judged_labels
from medsense.wsd.compounds.learners import Linear, Model, Tree, load_model, packaged_path
from medsense.wsd.compounds.training import train

DEFAULT_PARSER = "chunker"

_CORPUS_PAIRS = """
    SELECT p.noun AS modifier, p.head, s.verb FROM noun_pairs p JOIN stems s ON s.noun = p.head WHERE link = 'compound'
"""


@dataclass(frozen=True)
class Options:
    parser: str = DEFAULT_PARSER
    learner: str | None = None
    model: Path | None = None
    labels: list[LabelSet] = field(default_factory=list)
    judged: bool = False
    from_scratch: bool = False

    def __post_init__(self) -> None:
        if self.learner not in (None, Linear.learner, Tree.learner):
            raise UsageError(f"--learner takes linear or tree; not {self.learner!r}.")
        if self.from_scratch and not (self.labels or self.judged):
            raise UsageError("--from-scratch needs --labels or --judged.")
        if self.model and (self.learner or self.from_scratch):
            raise UsageError("--model goes with neither --learner nor --from-scratch.")


@dataclass(frozen=True)
class ClassCount:
    relation: str
    compounds: int
    share: float
    commonest: str


@dataclass(frozen=True)
class CompoundReport:
    compounds: int  # of any length
    classes: list[ClassCount]  # of the two-word nominalisations
    model: Model
    trained_on: list[LabelSet]
    with_context: int  # how many of those labelled compounds were found in a sentence


def interpret(root: Path, options: Options, resources: Resources) -> CompoundReport:
    model = load_model(options.model or packaged_path(options.learner or Linear.learner))
    with store.write(root) as transaction:
        with connect(transaction, resources) as con:
            if not con.rows("FROM stored.live_documents WHERE lang = 'en' LIMIT 1"):
                raise MedsenseError("The database has no English documents. Add some with `cli ingest`.")
            sets = [*options.labels, *([judged_labels(con)] if options.judged else [])]
        make_tuples(transaction, options.parser, resources)
        # From here on nothing may commit early, or the earlier compounds would be lost.
        transaction.drop_owner(COMPOUNDS)
        transaction.renew(COMPOUNDS, *COMPOUND_LEXICONS)
        mark_current(transaction.manifest)
        with connect(transaction, resources) as con, progress("Interpreting compounds"):
            count_words(con)
            if sets:
                prior = model if isinstance(model, Linear) and not options.from_scratch else None
                model = train(con, sets, options.parser, model.learner, prior)
            [(with_context,)] = con.rows("SELECT count(*) FROM in_context")
            _interpret_all(con, options.parser, model)
            [(compounds,)] = con.rows("SELECT count(*) FROM stored.compounds")
            classes = [ClassCount(*row) for row in con.rows(sql_file(STEPS / "class_counts.sql"))]
    return CompoundReport(compounds, classes, model, sets, with_context)


def make_tuples(transaction: store.Transaction, parser: str, resources: Resources) -> None:
    """Tags every document and keeps the chunker's tuples current. A slower parser runs only if it never has."""
    with connect(transaction, resources) as con:
        present = parsers_in(con)
    if parser not in (*PARSERS, *present):
        raise UsageError(f"--parser takes {', '.join(dict.fromkeys([*PARSERS, *present]))}; not {parser!r}.")
    if parser == DEFAULT_PARSER or parser not in present:
        parse_documents(transaction, parser_named(parser), resources)
    tag_shards(transaction, resources)
    transaction.commit()


def _interpret_all(con: Connection, parser: str, model: Model) -> None:
    find_stems(con)
    evidence = Evidence(con, parser, _CORPUS_PAIRS)
    for batch in compound_batches(con):
        keep_items(con, batch)
        probabilities = model.probabilities(evidence.features(model.learner))
        verdicts = {
            "item": np.arange(len(probabilities)),
            "relation": pa.array(model.classes).take(probabilities.argmax(axis=1)),
            "confidence": probabilities.max(axis=1),
        }
        keep_rows(con, "verdicts", pa.table(verdicts))
        con.step(STEPS / "interpreted.sql")
        # A file a source, so that removing a source removes its words from the disk.
        for (source,) in con.rows("SELECT DISTINCT doc >> 32 FROM interpreted ORDER BY 1"):
            con.store(COMPOUNDS, "compounds", "FROM interpreted WHERE doc >> 32 = $source", source << 32, source=source)
