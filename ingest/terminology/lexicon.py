"""Building the index that text is matched against."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.equivalents import equivalents
from medsense.ingest.terminology.keying import key_spellings
from medsense.ingest.text.german_words import keyed_words
from medsense.schema.connection import Connection, sql_file
from medsense.schema.inventories import table_of
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, progress
from medsense.schema.store import Transaction

_OWNER = "lexicon"
_INPUTS = ("terms", "concepts", "relations", "ancestors", "semantic_types")
_STEPS = Path(__file__).with_name("index")
# Words that end so name a condition by themselves, unlike `failure` or `multiple`.
_ILLNESS_ENDING = "(icity|idity|aine|osis|ia|ism|nence|ture|ose|spasm|pathy|etes)$"


def build_lexicon(con: Connection, transaction: Transaction, resources: Resources) -> None:
    if not transaction.renew(_OWNER, *_INPUTS) or not transaction.manifest.rows("terms"):
        return
    writer = transaction.writer(_OWNER)
    with progress("Finding variants of the names"):
        con.duck.register("equivalents", equivalents())
        for step in ("capital_sources", "spellings", "disorders", "phrases", "heads"):
            con.step(_STEPS / f"{step}.sql")
        for step in ("variants", "generic_words"):
            con.add("spellings", sql_file(_STEPS / f"{step}.sql"), illness=_ILLNESS_ENDING)
        transaction.add([writer.write("german_words", keyed_words(con.arrow(sql_file(_STEPS / "german_words.sql"))))])
    con.execute("DROP TABLE phrases")
    keyed = key_spellings(con, writer, resources)
    with progress("Sorting the index"):
        con.view_parts("keyed", keyed.names)
        con.store(_OWNER, "lexicon", sql_file(_STEPS / "lexicon.sql"))
        store_names(con, transaction, _OWNER)
        store_glosses(con, _OWNER, keyed.words)
    transaction.add([writer.write_keys("name_filter", pa.table({"bits": keyed.filter.bits.view(np.uint64)}))])


def store_names(con: Connection, transaction: Transaction, owner: str) -> None:
    names = np.sort(con.arrow("SELECT name FROM stored.lexicon")["name"].to_numpy().view(np.uint64))
    distinct = pa.table({"name": names[np.diff(names, prepend=np.uint64(0)) != 0].view(np.int64)})
    transaction.add([transaction.writer(owner).write_keys(table_of(con.inventory, "names"), distinct)])
    con.refresh("names")


def store_glosses(con: Connection, owner: str, words: list[Part]) -> None:
    con.view_parts("words", words)
    con.store(owner, "glosses", sql_file(_STEPS / "glosses.sql"))
