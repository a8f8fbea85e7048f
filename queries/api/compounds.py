"""Compound nominalisations."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from medsense.queries.api.base import Base, Items, PathLike
from medsense.wsd.settings import listed

if TYPE_CHECKING:
    from medsense.wsd.compounds.interpretation import CompoundReport
    from medsense.wsd.compounds.results import Experiment


class Compounds(Base):
    def compounds(
        self,
        *,
        parser: str = "chunker",
        learner: str | None = None,
        labels: PathLike | Iterable[PathLike] = (),
        judged: bool = False,
        from_scratch: bool = False,
        model: PathLike | None = None,
        save_model: PathLike | None = None,
        overwrite: bool = False,
        encoding: str | None = None,
    ) -> "CompoundReport":
        """Finds the compounds and interprets the nominalisations, after training on any labels given."""
        from medsense.queries.export.drafts import drafted
        from medsense.wsd.compounds import interpretation, learners
        from medsense.wsd.compounds.labels import read_label_files

        sets = read_label_files([labels] if isinstance(labels, str | os.PathLike) else labels, encoding)
        chosen = Path(model) if model else None
        options = interpretation.Options(parser, learner and learner.lower(), chosen, sets, judged, from_scratch)
        with ExitStack() as stack:
            draft = (
                stack.enter_context(drafted(Path(save_model), self.path, overwrite=overwrite)) if save_model else None
            )
            report = interpretation.interpret(self.path, options, self.resources)
            if draft:
                learners.save_model(report.model, draft)
        return report

    def evaluate_compounds(
        self,
        *labels: PathLike,
        judged: bool = False,
        parsers: Items = None,
        folds: int = 10,
        context: bool = True,
        arff: PathLike | None = None,
        encoding: str | None = None,
    ) -> "Experiment":
        """Cross-validates each learner and feature set, by each parser. With no labels, on the packaged gold items."""
        from medsense.queries.export.drafts import drafted, write_files
        from medsense.wsd.compounds.experiment import Design, evaluate
        from medsense.wsd.compounds.labels import GOLD, read_label_files

        design = Design(judged, listed(parsers), folds, context)
        sets = read_label_files(labels or ([] if judged else [GOLD]), encoding)
        with ExitStack() as stack:
            draft = stack.enter_context(drafted(Path(arff), self.path)) if arff else None
            experiment = evaluate(self.path, sets, design, self.resources)
            if draft:
                write_files(draft, experiment.arff_files())
        return experiment
