"""The sense that is most relevant to the domain: section 3.4 of the MUCHMORE report."""

from pathlib import Path

from medsense.wsd.methods.method import Method


class Domain(Method):
    folder = Path(__file__).parent
    model = ("domain_list", "domain_terms")

    def learn(self) -> None:
        self.check_names("--domains", self.settings.domains)
        self.steps("domain_documents", "domain_list", "domain_terms")

    def choose(self) -> str:
        self.steps("domain_places", "domain_members", "domain_relevance")
        return self.sql("choices")
