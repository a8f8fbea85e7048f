"""Unsupervised k nearest neighbours within part-of-speech patterns: section 3.5 of the MUCHMORE report."""

from pathlib import Path

from medsense.ingest.text.lemma_matching import WORD_CLASSES
from medsense.wsd.methods.method import Method


class Instance(Method):
    folder = Path(__file__).parent
    model = ("instance_training",)
    reads_tags = True

    @property
    def parameters(self) -> dict[str, object]:
        return super().parameters | {f"{pos}_tags": f"^({tags})" for pos, tags in WORD_CLASSES.items()}

    def learn(self) -> None:
        self.check_names("--train", self.settings.train)
        self.resume()
        self.con.execute("CREATE TEMP VIEW instance_units AS FROM scope_units")
        self.steps("instance_teachers")
        self._find_contexts("instance_teachers")
        self.steps("instance_training", "instance_counts")

    def resume(self) -> None:
        self.con.execute(self.sql("macros"))

    def recall(self) -> None:
        self.steps("instance_counts")

    def choose(self) -> str:
        self.con.execute("CREATE OR REPLACE TEMP VIEW instance_units AS FROM batch_units")
        self._find_contexts("(FROM occurrences WHERE settled IS NULL)")
        self.steps("instance_neighbours", "instance_votes")
        return self.sql("choices")

    def _find_contexts(self, mentions: str) -> None:
        self.con.execute(f"CREATE OR REPLACE TEMP VIEW instance_mentions AS FROM {mentions}")
        self.steps("instance_contexts")
