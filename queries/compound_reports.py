"""How the compound commands present their results."""

from typing import TYPE_CHECKING

from medsense.queries.output import note, write_rows
from medsense.queries.reports import write_records
from medsense.wsd.compounds.interpretation import ClassCount, CompoundReport
from medsense.wsd.compounds.labels import GOLD, LabelSet

if TYPE_CHECKING:
    from medsense.wsd.compounds.results import Experiment


def print_compounds(report: CompoundReport, format: str) -> None:
    _note_left_out(report.trained_on)
    if labelled := sum(len(labels.rows) for labels in report.trained_on):
        note(f"Trained on {labelled:,} labelled compounds, {report.with_context:,} of them in their sentences.")
    write_records(ClassCount, report.classes, format)
    nominalisations = sum(count.compounds for count in report.classes)
    note(f"Found {report.compounds:,} compounds, of which {nominalisations:,} are two-word nominalisations.")


def print_experiment(experiment: "Experiment", show: str, format: str) -> None:
    records = {"accuracy": experiment.accuracy, "classes": experiment.classes, "tests": experiment.tests}[show]()
    write_rows(list(records[0]), [tuple(record.values()) for record in records], format)
    _note_left_out(experiment.sets)
    for task in experiment.tasks:
        if task.name == "AC" and task.source == str(GOLD):
            note("gold: these items are model-labelled, and are not the paper's.")
        if task.name == "AC" and (bare := len(task.items) - task.with_context):
            note(f"{task.set}: {bare:,} of {len(task.items):,} items have no sentence here, so only their words count.")


def _note_left_out(sets: list[LabelSet]) -> None:
    for labels in sets:
        if labels.left_out:
            note(f"{labels.name}: left out {labels.left_out:,} rows with no label, or none that has a class here.")
