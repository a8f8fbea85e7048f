"""Scoring tags and tuples against a treebank. Each of its sentences is read from plain text, as one document."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.files import plain_name
from medsense.ingest.languages import guess_language
from medsense.ingest.syntax.conllu import Tree, read_trees
from medsense.ingest.syntax.parser import Batch, Parser
from medsense.ingest.syntax.tagger import Sentences
from medsense.ingest.syntax.trees import arguments
from medsense.ingest.syntax.units import LANGUAGES, as_documents, tag_texts
from medsense.schema.errors import MedsenseError, UsageError, bad_input

# Sentence, the start of the verb's unit, relation, the start of the argument's unit.
Key = tuple[int, int, str, int]


@dataclass(frozen=True)
class TagScore:
    measure: str
    right: int
    total: int

    @property
    def accuracy(self) -> float:
        return self.right / max(self.total, 1)


@dataclass(frozen=True)
class TupleScore:
    relations: str
    gold: int
    found: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.gold + self.found, 1)


@dataclass
class Treebank:
    trees: list[Tree]
    lang: str

    @classmethod
    def read(cls, paths: Iterable[Path], lang: str | None = None) -> "Treebank":
        """From CoNLL-U files, and folders that hold some."""
        trees = [tree for path in paths for file in _files(path) for tree in read_trees(file) if tree.words]
        if not trees:
            raise MedsenseError("The treebank has no sentences.")
        lang = lang or guess_language(" ".join(tree.text for tree in trees[:100]))
        if lang not in LANGUAGES:
            raise UsageError(f"Only {' and '.join(LANGUAGES)} can be tagged; not {lang!r}.")
        return cls(trees, lang)

    @cached_property
    def batch(self) -> Batch:
        """What a parser takes. `doc` is a tree's number."""
        texts = [tree.text for tree in self.trees]
        return Batch(self.lang, as_documents(texts, self.lang), tag_texts(texts, self.lang))

    def gold_tuples(self) -> dict[Key, bool]:
        """Each with whether it is implied."""
        found = [
            (doc, tree.spans[each.verb.place][0], each.relation, tree.spans[each.head.place][0], each.implied)
            for doc, tree in enumerate(self.trees)
            for each in arguments(tree.words)
        ]
        return self._keyed(found)

    def found_tuples(self, tuples: pa.Table) -> dict[Key, bool]:
        columns = tuples.select(["doc", "verb_start", "relation", "start_char", "implied"]).to_pydict().values()
        return self._keyed(list(zip(*columns, strict=True)))

    def _keyed(self, found: list[tuple[int, int, str, int, bool]]) -> dict[Key, bool]:
        """Words count as the same if one unit holds them, so that ways of cutting `IL-2` or `5 mg` do not matter."""
        units = self.batch.units
        starts = units["start_char"].to_numpy()
        places = units["doc"].to_numpy() << 32 | starts

        def unit(doc: int, offset: int) -> int:
            return int(starts[np.searchsorted(places, doc << 32 | offset, "right") - 1])

        return {
            (doc, unit(doc, verb), relation, unit(doc, head)): implied for doc, verb, relation, head, implied in found
        }


def score_parser(treebank: Treebank, parser: Parser) -> list[TupleScore]:
    parser.version(treebank.lang)
    return score_tuples(treebank, parser.parse(treebank.batch)["tuples"])


def score_tuples(treebank: Treebank, tuples: pa.Table, only: Collection[int] | None = None) -> list[TupleScore]:
    """`tuples` is a parser's result for the treebank's batch. `only` limits it to these trees."""
    gold, found = treebank.gold_tuples(), treebank.found_tuples(tuples)
    if not gold:
        raise MedsenseError("The treebank has no verbs with arguments. It needs tags, heads and dependency labels.")

    def score(name: str, relations: Collection[str], with_implied: bool = True) -> TupleScore:
        wanted, given = (
            {
                key
                for key, implied in side.items()
                if key[2] in relations and (only is None or key[0] in only) and (with_implied or not implied)
            }
            for side in (gold, found)
        )
        return TupleScore(name, len(wanted), len(given), len(wanted & given))

    core = {"SUBJ", "OBJ"}
    return [
        score("SUBJ and OBJ", core),
        score("SUBJ and OBJ, not implied", core, with_implied=False),
        score("SUBJ", {"SUBJ"}),
        score("OBJ", {"OBJ"}),
        score("prepositions", {key[2] for key in (*gold, *found)} - core),
    ]


def score_tags(treebank: Treebank) -> list[TagScore]:
    words = [word for tree in treebank.trees for word in tree.words]
    forms = pa.array([word.form for word in words]).dictionary_encode()
    opens = np.array([word.place == 0 for word in words])
    names, tags = LANGUAGES[treebank.lang].tags(
        Sentences(forms.dictionary.to_pylist(), forms.indices.to_numpy(), opens)
    )
    right = sum(names[tag] == word.tag for tag, word in zip(tags.tolist(), words, strict=True))

    columns = treebank.batch.units.select(["doc", "start_char", "end_char", "tag", "lemma"]).to_pydict().values()
    units = {(doc, start, end): (tag, lemma) for doc, start, end, tag, lemma in zip(*columns, strict=True)}
    counts: Counter[str] = Counter()
    for doc, tree in enumerate(treebank.trees):
        for word, span in zip(tree.words, tree.spans, strict=True):
            # The words of a contraction, such as `in` and `dem` of `im`, cannot be cut from the text.
            if tree.text[span[0] : span[1]] == word.form and (unit := units.get((doc, *span))):
                counts.update(same=1, tag=unit[0] == word.tag)
                if word.form.isalpha():
                    counts.update(alphabetic=1, lemma=unit[1].lower() == word.lemma.lower())
    return [
        TagScore("tags, given the treebank's words", right, len(words)),
        TagScore("words that are cut the same from plain text", counts["same"], len(words)),
        TagScore("their tags", counts["tag"], counts["same"]),
        TagScore("their lemmas, if all letters", counts["lemma"], counts["alphabetic"]),
    ]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if plain_name(file).suffix.lower() == ".conllu")
    if not files:
        raise bad_input(path, None, "holds no .conllu file")
    return files
