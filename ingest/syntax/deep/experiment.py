"""The paper's Table 1: how many sentences get a complete analysis with each remedy, and how right those are."""

import os
import random
from dataclasses import dataclass

import pyarrow as pa

from medsense.ingest.syntax.deep.analysis import analyse, as_tables
from medsense.ingest.syntax.deep.words import sentences_of
from medsense.ingest.syntax.scoring import Treebank, score_tuples
from medsense.ingest.syntax.units import tag_shard, tag_texts
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError


@dataclass(frozen=True)
class Version:
    name: str
    tags: bool
    packaging: bool
    set_aside: bool
    paper: float | None  # the share of sentences that the paper parsed


VERSIONS = (
    Version("words only", False, False, False, 0.02),
    Version("tags", True, False, False, 0.16),
    Version("tags and packaging", True, True, True, 0.395),
    Version("the same, brackets parsed", True, True, False, None),
)


@dataclass(frozen=True)
class Coverage:
    """The scores need a treebank. All but the last are of subjects and objects in the complete analyses."""

    version: str
    sentences: int
    complete: int
    share: float
    paper: float | None
    per_cpu_second: float
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    f1_all_sentences: float | None = None


def random_sentences(con: Connection, count: int, seed: int) -> list[str]:
    """Drawn from as many random English documents, which need not have been parsed."""
    documents = con.arrow(
        "SELECT doc, lang, title, text FROM stored.live_documents WHERE lang = 'en' "
        "ORDER BY md5(concat(doc_id, ' ', $seed)), corpus LIMIT $count",
        seed=seed,
        count=count,
    )
    if not len(documents):
        raise MedsenseError("The database has no English documents. Add some with `cli ingest`, or name a treebank.")
    documents = documents.set_column(0, "doc", pa.array(range(len(documents)), pa.int64()))
    texts = documents["text"].to_pylist()
    places = tag_shard({"documents": documents})["tagged_sentences"].to_pylist()
    chosen = random.Random(seed).sample(places, min(count, len(places)))
    return [texts[place["doc"]][place["start_char"] : place["end_char"]] for place in chosen]


def coverage_of_trees(treebank: Treebank, count: int, seed: int, seconds: float) -> list[Coverage]:
    trees = random.Random(seed).sample(treebank.trees, min(count, len(treebank.trees)))
    return coverage([tree.text for tree in trees], seconds, Treebank(trees, treebank.lang))


def coverage(texts: list[str], seconds: float, treebank: Treebank | None = None) -> list[Coverage]:
    return [_coverage(version, texts, seconds, treebank) for version in VERSIONS]


def _coverage(version: Version, texts: list[str], seconds: float, treebank: Treebank | None) -> Coverage:
    began = sum(os.times()[:4])
    sentences = list(sentences_of(tag_texts(texts, packaging=version.packaging), set_aside=version.set_aside))
    analyses = list(analyse(sentences, seconds, guided=version.tags))
    tuples = as_tables("deep", analyses)["tuples"]
    speed = len(texts) / max(sum(os.times()[:4]) - began, 0.01)
    complete = {each.doc for each in sentences} - {each.sentence.doc for each in analyses if not each.is_complete}
    scores = []
    if treebank:
        best, overall = score_tuples(treebank, tuples, complete)[0], score_tuples(treebank, tuples)[0]
        scores = [round(score, 3) for score in (best.precision, best.recall, best.f1, overall.f1)]
    share = round(len(complete) / len(texts), 3)
    return Coverage(version.name, len(texts), len(complete), share, version.paper, round(speed, 1), *scores)
