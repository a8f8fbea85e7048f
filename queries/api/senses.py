"""Deciding senses."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from medsense.queries.api.base import Base, Items
from medsense.wsd.settings import Settings, listed

if TYPE_CHECKING:
    from medsense.wsd.explanation import Explanation
    from medsense.wsd.new_text import Annotation
    from medsense.wsd.runs import SenseCount


class Senses(Base):
    def wsd(
        self,
        *,
        window: str = Settings.window,
        method: Items = Settings.methods,
        sources: Items = Settings.sources,
        min_confidence: float = Settings.min_confidence,
        only: Items = None,
        name: str | None = None,
        inventory: str | None = None,
        domains: Items = None,
        formula: str = Settings.formula,
        domain_size: float = Settings.domain_size,
        context: int = Settings.context,
        words: str = Settings.words,
        k: int = Settings.k,
        min_pattern: int = Settings.min_pattern,
        train: Items = None,
        keep_learned: bool = False,
    ) -> list["SenseCount"]:
        """Finds mentions where needed and decides their senses. Returns the mentions by number of senses."""
        from medsense.wsd import runs

        methods, evidence = (tuple(map(str.lower, listed(items))) for items in (method, sources))
        settings = Settings(
            window.lower(),
            methods,
            evidence,
            min_confidence,
            listed(only),
            domains=listed(domains),
            formula=str(formula),
            domain_size=domain_size,
            context=context,
            words=words.lower(),
            k=k,
            min_pattern=min_pattern,
            train=listed(train),
        )
        return runs.disambiguate(self.path, settings, inventory, name, self.resources, keep=keep_learned)

    def remove_runs(self, *names: str) -> None:
        from medsense.wsd import runs

        runs.remove_runs(self.path, names)

    def annotate(
        self,
        texts: str | Iterable[str],
        *,
        lang: str | None = None,
        subdomain: str | None = None,
        run: str | None = None,
        min_confidence: float | None = None,
        only: Items = None,
    ) -> list["Annotation"]:
        """Decides new text without storing it."""
        from medsense.wsd import new_text

        given = new_text.NewText(lang, subdomain, run, min_confidence, listed(only))
        with self._kept() as kept:
            return kept.annotate([texts] if isinstance(texts, str) else texts, given)

    def explain(
        self,
        doc_id: str,
        mention: str | int | None = None,
        *,
        corpus: str | None = None,
        run: str | None = None,
    ) -> "Explanation":
        """The evidence for a stored document's mention, given by its text or an offset."""
        from medsense.wsd import explanation

        with self._read() as con:
            return explanation.explain_stored(con, doc_id, mention, corpus, run)

    def explain_text(
        self,
        text: str,
        mention: str | int | None = None,
        *,
        lang: str | None = None,
        subdomain: str | None = None,
        run: str | None = None,
    ) -> "Explanation":
        from medsense.wsd import explanation, new_text

        with self._read() as con:
            return explanation.explain_new(con, text, mention, new_text.NewText(lang, subdomain, run))

    def block(self, term: str, *, subdomain: str | None = None) -> None:
        from medsense.wsd import rules

        rules.set_rule(self.path, rules.Rule(term, subdomain))

    def pin(self, term: str, concept_id: str, *, subdomain: str | None = None) -> None:
        from medsense.wsd import rules

        rules.set_rule(self.path, rules.Rule(term, subdomain, concept_id))

    def remove_rule(self, term: str, *, subdomain: str | None = None) -> None:
        from medsense.wsd import rules

        rules.remove_rule(self.path, rules.Rule(term, subdomain))
