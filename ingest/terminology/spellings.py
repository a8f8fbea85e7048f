"""The strings to look for, and the phrases that variants are made from.

A table of spellings has `concept` (a place in a list of ids), `text`, `lang`, `rank`, `in_capitals` and `origin`.
"""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.terminology.runs import opens_run

_LONGEST_NAME = 300
_DEFINITION_CHARACTERS = 1000
_UNSTATED_LANGUAGES = ("en", "de")
_INVERTED = "^[^,()]+(, [^,()]+){1,2}$"
_PHRASE = "^[A-Za-z'-]{3,}( [A-Za-z0-9'-]+){0,4}$"


def spellings_of(terms: pa.Table, capital_sources: Collection[str]) -> pa.Table:
    """Each name as it is, and turned round if it is inverted. The terms are sorted by concept."""
    names = pa.table(
        {
            "concept": np.cumsum(opens_run(terms["concept_id"]), dtype=np.int32) - 1,
            "text": terms["term"],
            "lang": terms["lang"],
            "rank": terms["rank"],
            "in_capitals": pc.is_in(terms["source"], pa.array(capital_sources, pa.string())),
        }
    )
    fits = pc.utf8_length(names["text"]).to_numpy() <= _LONGEST_NAME
    is_stated = np.asarray(names["lang"].is_valid())
    unstated = names.filter(fits & ~is_stated)
    names = pa.concat_tables(
        [names.filter(fits & is_stated), *(_with(unstated, "lang", lang) for lang in _UNSTATED_LANGUAGES)]
    )
    inverted = names.filter(pc.match_substring_regex(names["text"], _INVERTED))
    inverted = inverted.set_column(1, "text", _turned(inverted["text"].combine_chunks()))
    return pa.concat_tables([_with(names, "origin", "term"), _with(inverted, "origin", "inverted")])


def definitions_of(concepts: pa.Table) -> pa.Table:
    """As spellings, which serve only for their words."""
    defined = np.flatnonzero(concepts["definition"].is_valid()).astype(np.int32)
    texts = pc.utf8_slice_codeunits(concepts["definition"].take(defined), 0, _DEFINITION_CHARACTERS)
    rows = pa.table({"concept": defined, "text": texts})
    rest = {"lang": "en", "rank": pa.scalar(0, pa.int8()), "in_capitals": False, "origin": "definition"}
    for column, value in rest.items():
        rows = _with(rows, column, value)
    return rows


def phrases_of(spellings: pa.Table, ids: pa.Array) -> pa.Table:
    """One row an English name of up to five words, in lower case, with its last word, the head, singular."""
    is_phrase = pc.and_(pc.equal(spellings["lang"], "en"), pc.match_substring_regex(spellings["text"], _PHRASE))
    names = spellings.select(["concept", "text", "in_capitals"]).filter(is_phrase)
    names = names.filter(pc.or_(names["in_capitals"], pc.not_equal(names["text"], pc.ascii_upper(names["text"]))))
    texts = _singular(pc.ascii_lower(names["text"].combine_chunks()))
    pairs = pa.table({"concept": names["concept"], "text": texts})
    distinct = pairs.group_by(["concept", "text"], use_threads=False).aggregate([])
    words = pc.split_pattern(distinct["text"].combine_chunks(), " ")
    return pa.table(
        {
            "concept_id": ids.take(distinct["concept"]),
            "text": distinct["text"],
            "words": pc.list_value_length(words),
            "head": words.values.take(words.offsets.to_numpy()[1:] - 1),
        }
    )


def _singular(texts: pa.Array) -> pa.Array:
    ends_in_s = pc.ends_with(texts, "s")
    changed = pc.replace_substring_regex(texts.filter(ends_in_s), "ies$", "y")
    return pc.replace_with_mask(texts, ends_in_s, pc.replace_substring_regex(changed, "([^sui])s$", r"\1"))


def _turned(texts: pa.Array) -> pa.Array:
    """`Neoplasms, Breast` becomes `Breast Neoplasms`."""
    pieces = pc.split_pattern(texts, ", ")
    bounds = pieces.offsets.to_numpy()
    mirrored = np.repeat(bounds[:-1] + bounds[1:] - 1, np.diff(bounds)) - np.arange(bounds[-1])
    return pc.binary_join(pa.ListArray.from_arrays(pieces.offsets, pieces.values.take(mirrored)), " ")


def _with(rows: pa.Table, column: str, value: object) -> pa.Table:
    """The rows with one value in a column, which is added if it is new."""
    values = pa.repeat(value, rows.num_rows)
    if column in rows.column_names:
        return rows.set_column(rows.column_names.index(column), column, values)
    return rows.append_column(column, values)
