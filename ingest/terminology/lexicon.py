"""Building the index that text is matched against, a batch of names at a time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.terminology.equivalents import equivalents
from medsense.ingest.text.german_words import keyed_words
from medsense.ingest.text.spans import KeyFilter, Keys, Spans, Stream
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind
from medsense.schema.connection import Connection, sql_file
from medsense.schema.manifest import Part
from medsense.schema.parallel import progress
from medsense.schema.store import Transaction

_OWNER = "lexicon"
_INPUTS = ("terms", "concepts", "relations", "ancestors", "semantic_types")
_STEPS = Path(__file__).with_name("index")
_BATCH = 100_000
_KEYS_A_NAME = 4
_ABBREVIATION_LETTERS = 5
# Words that end so name a condition by themselves, unlike `failure` or `multiple`.
_ILLNESS_ENDING = "(icity|idity|aine|osis|ia|ism|nence|ture|ose|spasm|pathy|etes)$"


def build_lexicon(con: Connection, transaction: Transaction) -> None:
    if not transaction.renew(_OWNER, *_INPUTS) or not transaction.manifest.rows("terms"):
        return
    con.duck.register("equivalents", equivalents())
    for step in ("capital_sources", "spellings", "disorders", "phrases", "heads"):
        con.step(_STEPS / f"{step}.sql")
    for step in ("variants", "generic_words"):
        con.execute(f"INSERT INTO spellings {sql_file(_STEPS / f'{step}.sql')}", illness=_ILLNESS_ENDING)
    [(count,)] = con.rows("SELECT count(*) FROM spellings")
    names = KeyFilter.sized_for(count * _KEYS_A_NAME)
    writer = transaction.writer(_OWNER)
    # These parts are never added to the manifest, so they go when the transaction ends.
    keyed: list[Part] = []
    words: list[Part] = []
    with progress("Indexing names", count) as advance:
        for batch, stream in streams(con, "spellings"):
            keyed.append(writer.write("lexicon", _keyed(batch, stream, names)))
            words.append(writer.write("glosses", words_of(batch, stream)))
            advance(batch.num_rows)
    german = con.arrow(sql_file(_STEPS / "german_words.sql"))
    transaction.add([writer.write("german_words", keyed_words(german))])
    con.execute("DROP TABLE spellings; DROP TABLE phrases")
    con.view_parts("keyed", keyed)
    con.store(_OWNER, "lexicon", sql_file(_STEPS / "lexicon.sql"))
    store_names(con, _OWNER)
    store_glosses(con, _OWNER, words)
    transaction.add([writer.write("name_filter", pa.table({"bits": names.bits.view(np.uint64)}))])


def store_names(con: Connection, owner: str) -> None:
    con.store(owner, "names", "SELECT DISTINCT name FROM stored.lexicon ORDER BY name < 0, name")


def store_glosses(con: Connection, owner: str, words: list[Part]) -> None:
    con.view_parts("words", words)
    con.store(owner, "glosses", sql_file(_STEPS / "glosses.sql"))


def _keyed(batch: pa.Table, stream: Stream, names: KeyFilter) -> pa.Table:
    """The batch's names with their keys, which are also added to the filter."""
    index, spans = stream.whole_texts()
    keys = name_keys(stream, spans, batch["in_capitals"].to_numpy()[index])
    usable = (keys != 0) & ~_comes_from(batch, "definition")[index]
    names.add_names(stream, spans[usable])
    is_german = stream.words.lang == "de"
    written = stream.written_keys(spans[usable]) if is_german else np.zeros(usable.sum(), np.uint64)
    return pa.table(
        {
            **{column: batch[column].take(index[usable]) for column in ("concept_id", "origin", "rank", "lang")},
            "is_plural": stream.are(Kind.PLURAL, spans.last[usable]),
            "name": keys[usable].view(np.int64),
            "written": pa.array(written.view(np.int64), mask=written == 0),
            "folded": spans.key[usable].view(np.int64),
        }
    )


def words_of(batch: pa.Table, stream: Stream) -> pa.Table:
    """The content words of the batch's real names and definitions."""
    text, is_definition = stream.words.tokens.text, _comes_from(batch, "definition")
    counts = stream.words.are(Kind.CONTENT) & (is_definition | _comes_from(batch, "term"))[text]
    return pa.table(
        {
            "concept_id": batch["concept_id"].take(text[counts]),
            "stem": stream.words.stems[counts],
            "is_definition": is_definition[text[counts]],
        }
    )


def _comes_from(batch: pa.Table, origin: str) -> Mask:
    return np.asarray(pc.equal(batch["origin"], origin))


def streams(con: Connection, table: str) -> Iterator[tuple[pa.Table, Stream]]:
    """A table's rows in batches of one language, each with the words of its texts."""
    for batch in con.duck.table(table).to_arrow_reader(_BATCH):
        languages = batch["lang"].dictionary_encode()
        for number, lang in enumerate(languages.dictionary.to_pylist()):
            rows = pa.table(batch.filter(languages.indices.to_numpy() == number))
            yield rows, Stream.of_names(rows["text"].to_pylist(), lang)


def name_keys(stream: Stream, names: Spans, in_capitals: Mask) -> Keys:
    """Each name's key; 0 for one that is never looked for, such as a stop word, a number or a letter."""

    def count(kind: int) -> Ints:
        return stream.total(stream.words.by_form["kinds"] & kind != 0, names)

    letters = stream.total(stream.words.by_form["letters"], names)
    has_content = count(Kind.CONTENT) > 0
    is_short = (letters <= _ABBREVIATION_LETTERS) & (count(Kind.PLAIN) == 0) & (count(Kind.CASED) > 0)
    # `A factor`, `NO synthase`: in lower case these start other phrases.
    starts_loud = stream.are(Kind.STOP, names.first) & ~stream.are(Kind.LOWER, names.first)
    is_cased = (is_short | starts_loud) & ~(in_capitals & has_content & (letters > 3))
    has_digits = count(Kind.DIGITS) > 0
    usable = (
        has_content | (count(Kind.SHORT_FORM) > 0) | (has_digits & (letters > 0) & (is_cased | (count(Kind.STOP) == 0)))
    )
    keys = names.key.copy()
    keys[is_cased] = stream.keys(names.first[is_cased], names.last[is_cased], "cased")
    return np.where(usable, keys, np.uint64(0))
