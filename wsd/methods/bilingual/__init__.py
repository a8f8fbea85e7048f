"""A document's translation shows which sense is meant: section 3.2 of the MUCHMORE report."""

from pathlib import Path

from medsense.wsd.methods.method import Method


class Bilingual(Method):
    folder = Path(__file__).parent
    reads_corpus = True

    def learn(self) -> None:
        self.steps("bilingual_pairs")

    def recall(self) -> None:
        self.learn()

    def choose(self) -> str:
        self.steps("bilingual_assigned")
        return self.sql("choices")
