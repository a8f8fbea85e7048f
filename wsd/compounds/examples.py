"""Labelled compounds -> the table `items`, with each one's context where the database has its document."""

from dataclasses import asdict

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.lemmas import english_lemma
from medsense.ingest.syntax.units import tag_texts
from medsense.ingest.text.spans import lookup
from medsense.ingest.text.tokens import Ints
from medsense.schema.connection import Connection
from medsense.schema.errors import bad_input
from medsense.wsd.compounds.evidence import STEPS, find_stems, keep_rows
from medsense.wsd.compounds.labels import Labelled, LabelSet
from medsense.wsd.compounds.tagged_text import TaggedText, english_shards


def keep_examples(con: Connection, sets: list[LabelSet]) -> None:
    """Items are numbered through the sets in order. `count_words` must have run."""
    rows = [
        asdict(row) | {"source": labels.name} | _bare("modifier", row.modifier) | _bare("head", row.head)
        for labels in sets
        for row in labels.rows
    ]
    table = pa.Table.from_pylist(rows).append_column("item", pa.array(range(len(rows)), pa.int32()))
    casts = "SELECT * REPLACE (start_char::INTEGER AS start_char, end_char::INTEGER AS end_char) FROM given"
    keep_rows(con, "labelled", table, casts)
    _find_in_documents(con)
    _find_in_sentences(con, [row for labels in sets for row in labels.rows])
    lost = "SELECT source, line FROM labelled ANTI JOIN in_context USING (item) WHERE '' IN (modifier, head)"
    for source, line in con.rows(f"{lost} ORDER BY item LIMIT 1"):
        cause = "found no one English document with two words at this place. Ingest it, or give its corpus or the words"
        raise bad_input(source, line, cause)
    find_stems(con, "SELECT head FROM in_context UNION SELECT head_lemma FROM labelled")
    con.step(STEPS / "labelled_items.sql")
    con.keep("items", "FROM labelled_items")


def _bare(role: str, words: str) -> dict[str, str]:
    """What can be told of a noun, or the last of several, without its sentence."""
    word = "".join(words.split()[-1:])
    lemma = english_lemma(word, "NNS") if word.endswith("s") else word.lower()
    return {f"{role}_word": word, f"{role}_lemma": lemma, f"{role}_tag": "NN" if lemma == word.lower() else "NNS"}


def _find_in_documents(con: Connection) -> None:
    con.step(STEPS / "places.sql")
    places = con.arrow("FROM places WHERE readings = 1")
    item, doc, start, end = (places[name].to_numpy() for name in ("item", "doc", "start_char", "end_char"))
    for text in english_shards(con, doc):
        _add_contexts(con, text, item, doc, start, end)


def _find_in_sentences(con: Connection, rows: list[Labelled]) -> None:
    known = {item for (item,) in con.rows("SELECT item FROM in_context")}
    spans = [
        (item, start, start + len(words))
        for item, row in enumerate(rows)
        if row.head and item not in known and (start := row.sentence.find(words := f"{row.modifier} {row.head}")) >= 0
    ]
    if spans:
        items, starts, ends = np.array(spans).T
        text = TaggedText(tag_texts([rows[item].sentence for item in items]))
        _add_contexts(con, text, items, np.arange(len(items)), starts, ends)


def _add_contexts(con: Connection, text: TaggedText, item: Ints, doc: Ints, start: Ints, end: Ints) -> None:
    """For the spans that end with a whole word and begin before it. The word before that is the modifier."""
    docs = np.unique(text.doc)
    owner = lookup(docs, doc)
    head = lookup(lookup(docs, text.doc) << 32 | text.end, owner << 32 | end)
    fits = (owner >= 0) & (head >= 0) & (text.start[head] > start)
    fits &= np.diff(text.doc, prepend=-1)[head] == 0
    found = text.pairs(head[fits] - 1, head[fits]).append_column("item", pa.array(item[fits]))
    con.duck.from_arrow(found).select("item, modifier_word, modifier, head, lemmas, tags").insert_into("in_context")
