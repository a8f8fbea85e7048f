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
        self._find_contexts()
        self.steps("instance_training", "instance_counts")

    def resume(self) -> None:
        self.con.execute(self.sql("macros"))

    def recall(self) -> None:
        self._find_contexts()
        self.steps("instance_counts")

    def choose(self) -> str:
        self.steps("instance_asked", "instance_neighbours", "instance_votes")
        return self.sql("choices")

    def _find_contexts(self) -> None:
        (first, last), *others = self.con.rows(self.sql("instance_ranges")) or [(0, 0)]
        self.steps("instance_contexts", first=first, last=last)
        for first, last in others:
            self.con.add("instance_contexts", self.sql("instance_contexts"), first=first, last=last, **self.parameters)
