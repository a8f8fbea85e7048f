"""Training a model on labelled compounds."""

from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError
from medsense.wsd.compounds.classes import CLASSES
from medsense.wsd.compounds.evidence import Evidence
from medsense.wsd.compounds.examples import keep_examples
from medsense.wsd.compounds.labels import LabelSet
from medsense.wsd.compounds.learners import TREE_FEATURES, Linear, Model, Tree


def train(con: Connection, sets: list[LabelSet], parser: str, learner: str, prior: Linear | None = None) -> Model:
    """`count_words` must have run."""
    for labelled in sets:
        if others := {row.label for row in labelled.rows} - set(CLASSES):
            raise MedsenseError(f"{labelled.name} has the label {min(others)}, so it serves `cli eval compounds` only.")
    keep_examples(con, sets)
    features = Evidence(con, parser, "FROM items").features(learner)
    labels = [row.label for labelled in sets for row in labelled.rows]
    if learner == Tree.learner:
        return Tree.fit(features.only(features.named(TREE_FEATURES)), labels)
    return Linear.fit(features, labels, prior)
