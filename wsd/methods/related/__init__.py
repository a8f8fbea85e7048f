"""Related concepts in the same context: section 3.3.2 of the MUCHMORE report."""

from pathlib import Path

from medsense.wsd.methods.method import Method


class Related(Method):
    folder = Path(__file__).parent

    def learn(self) -> None:
        self.steps("related_links")
        if self.settings.window == "subdomain":
            self.con.keep("related_windows", self.sql("all_subdomains"))
            self.steps("related_votes")

    def recall(self) -> None:
        self.steps("related_links")
        if self.settings.window == "subdomain":
            self.steps("related_windows", "related_votes")

    def choose(self) -> str:
        if self.settings.window != "subdomain":
            self.steps("related_windows", "related_votes")
        return self.sql("choices")
