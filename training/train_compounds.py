"""Trains the packaged compound models on training/compounds.tsv, which is model-labelled.

    uv run training/train_compounds.py DATABASE

The database holds the PubMed files that the labels point into, NOMLEX, NOMLEX-plus, MeSH and WordNet, and `cli parse`
has been through it. The gold items are not trained on.
"""

import sys
from pathlib import Path

from medsense.schema import store
from medsense.schema.connection import connect
from medsense.schema.parallel import Resources
from medsense.wsd.compounds.evidence import count_words
from medsense.wsd.compounds.labels import read_label_files
from medsense.wsd.compounds.learners import Linear, Tree, packaged_path, save_model
from medsense.wsd.compounds.training import train


def main(database: Path) -> None:
    sets = read_label_files([Path(__file__).with_name("compounds.tsv")])
    for learner in (Linear.learner, Tree.learner):
        with store.read(database) as snapshot, connect(snapshot, Resources()) as con:
            count_words(con)
            save_model(train(con, sets, "chunker", learner), packaged_path(learner))
            [(found,)] = con.rows("SELECT count(*) FROM in_context")
        print(f"{learner}: trained on {len(sets[0].rows):,} compounds, {found:,} of them in their sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
