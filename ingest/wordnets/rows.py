"""What wordnet readers write."""

import re
from dataclasses import dataclass

from medsense.ingest.terminology.rows import TerminologyRows

_PRINCETON_ID = re.compile(r"(?:ENG30-|eng-30-)?(\d{8})-([nvasr])")


@dataclass(frozen=True)
class Wordnet:
    rows: TerminologyRows
    name: str
    lang: str

    def synset(
        self,
        synset: str,
        pos: str,
        *,
        ili: str | None = None,
        princeton: str | None = None,
        place: int | None = None,
        definition: str | None = None,
        category: str | None = None,
    ) -> None:
        described = (definition or None, self.lang, category)
        self.rows.add("synsets", synset, self.name, main_pos(pos), ili, princeton, place, *described)

    def word(
        self, synset: str, lemma: str, pos: str, rank: int, sense: str | None = None, sense_key: str | None = None
    ) -> None:
        if self.rows.wants(self.lang):
            self.rows.add("synset_words", synset, self.name, lemma, main_pos(pos), self.lang, rank, sense, sense_key)

    def link(self, synset: str, relation: str, target: str) -> None:
        self.rows.add("synset_links", synset, relation, target)


def main_pos(pos: str) -> str:
    """A satellite is an adjective."""
    return "a" if pos == "s" else pos


def princeton_id(text: str) -> str | None:
    found = _PRINCETON_ID.fullmatch(text.strip())
    return f"{found[1]}-{main_pos(found[2])}" if found else None
