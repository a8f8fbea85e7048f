"""Compound nominalisations."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import Db, Memory, RowFormat, Rows, Threads, opened

app = typer.Typer()
eval_app = typer.Typer()

Shown = StrEnum("Shown", ["accuracy", "classes", "tests"])

Judged = Annotated[bool, Option("--judged", help="Use the labels that people agreed on or arbitrated in `cli serve`.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of the label files. [default: UTF-8]")]


@app.command()
def compounds(
    db: Db = None,
    parser: Annotated[str, Option(metavar="NAME", help="Whose verb-argument tuples to count.")] = "chunker",
    learner: Annotated[
        str | None, Option(metavar="NAME", help="linear, or the paper's tree. [default: linear]")
    ] = None,
    labels: Annotated[
        list[Path] | None, Option(metavar="FILE", help="First train on these labelled compounds.")
    ] = None,
    judged: Judged = False,
    from_scratch: Annotated[bool, Option("--from-scratch", help="Train without the packaged model's weights.")] = False,
    model: Annotated[Path | None, Option(metavar="FILE", help="A saved model, in place of the packaged one.")] = None,
    save_model: Annotated[Path | None, Option(metavar="FILE", help="Save the model, as Parquet.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing model file.")] = False,
    encoding: Encoding = None,
    format: RowFormat = Rows.table,
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Find compound nouns, and tell what the modifier is to the verb behind the head."""
    with opened(db, threads, memory) as database:
        from medsense.queries.compound_reports import print_compounds

        report = database.compounds(
            parser=parser,
            learner=learner,
            labels=labels or (),
            judged=judged,
            from_scratch=from_scratch,
            model=model,
            save_model=save_model,
            overwrite=overwrite,
            encoding=encoding,
        )
        print_compounds(report, format)


@eval_app.command("compounds")
def evaluate_compounds(
    labels: Annotated[list[Path] | None, Argument(help="Labelled compounds. [default: the packaged 1,000]")] = None,
    db: Db = None,
    judged: Judged = False,
    parser: Annotated[str | None, Option(metavar="NAMES", help="[default: every parser with tuples]")] = None,
    folds: Annotated[int, Option(metavar="N", help="Folds of cross-validation.")] = 10,
    context: Annotated[bool, Option(help="Also try each window of context.")] = True,
    show: Annotated[Shown, Option(help="Accuracy, scores by class, or chi-square tests.")] = Shown.accuracy,
    arff: Annotated[Path | None, Option(metavar="DIR", help="Also write the features here, for WEKA.")] = None,
    encoding: Encoding = None,
    format: RowFormat = Rows.table,
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Cross-validate the interpretation of compounds, for each parser, learner and feature set."""
    with opened(db, threads, memory) as database:
        from medsense.queries.compound_reports import print_experiment

        experiment = database.evaluate_compounds(
            *labels or (), judged=judged, parsers=parser, folds=folds, context=context, arff=arff, encoding=encoding
        )
        print_experiment(experiment, show, format)
