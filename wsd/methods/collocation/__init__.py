"""Multiword terms whose semantic type picks one sense of their last word: section 3.3.1 of the MUCHMORE report."""

from pathlib import Path

from medsense.wsd.methods.method import Method


class Collocation(Method):
    folder = Path(__file__).parent

    def choose(self) -> str:
        self.steps("collocation_matches")
        return self.sql("choices")
