"""Tokenising names and definitions as text is: their keys, and their words."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.terminology.runs import run_starts
from medsense.ingest.text.spans import MAX_NAME_WORDS, Keys, Spans, Stream
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind

_ABBREVIATION_LETTERS = 5
_BATCH_BYTES = 5_000_000  # larger arrays fall out of the cache
_COUNTED_KINDS = (Kind.CONTENT, Kind.PLAIN, Kind.CASED, Kind.DIGITS, Kind.SHORT_FORM, Kind.STOP)


def streams(spellings: pa.Table) -> Iterator[tuple[pa.Table, Stream]]:
    """Batches of one language, with their words. There is always one, if an empty one."""
    for lang in spellings["lang"].unique().to_pylist() or ["en"]:
        same = spellings.filter(pc.equal(spellings["lang"], lang))
        starts = run_starts(np.cumsum(pc.binary_length(same["text"]).to_numpy()) // _BATCH_BYTES)
        for start, end in pairwise([0, *starts[1:], same.num_rows]):
            yield same[start:end], Stream.of_names(same["text"][start:end], lang)


def keyed(spellings: pa.Table, stream: Stream, ids: pa.Array) -> tuple[pa.Table, Keys]:
    """The names with their keys, and what the filter must hold for them.

    `folded` is the key without regard to case, for a name that needs its capitals.
    """
    index, spans = stream.whole_texts()
    keys = name_keys(stream, spans, spellings["in_capitals"].to_numpy()[index])
    usable = (keys != 0) & ~_comes_from(spellings, "definition")[index]
    names = spellings.select(["concept", "origin", "rank", "lang"]).take(index[usable])
    keys, spans = keys[usable], spans[usable]
    written = stream.written_keys(spans) if stream.words.lang == "de" else np.zeros(len(spans), np.uint64)
    rows = {
        "name": keys.view(np.int64),
        "concept_id": ids.take(names["concept"]),
        **{column: names[column] for column in ("origin", "rank", "lang")},
        "is_plural": stream.are(Kind.PLURAL, spans.last),
        "written": pa.array(written.view(np.int64), mask=written == 0),
        "folded": pa.array(spans.key.view(np.int64), mask=spans.key == keys),
    }
    return pa.table(rows), stream.keys_on_the_way(spans)


def gloss_words(spellings: pa.Table, stream: Stream) -> Ints:
    """The content words of real names and definitions: 32 bits of concept, 31 of stem, and one for a definition."""
    is_definition = _comes_from(spellings, "definition")
    text = stream.words.tokens.text
    counted = np.flatnonzero(stream.words.are(Kind.CONTENT) & (is_definition | _comes_from(spellings, "term"))[text])
    of_text = spellings["concept"].to_numpy().astype(np.int64) << 32 | is_definition
    return np.asarray(of_text[text[counted]] | stream.words.stems[counted].astype(np.int64) << 1)


def glosses(words: list[Ints], ids: pa.Array) -> pa.Table:
    """Counts the results of `gloss_words`, as rows of the table `glosses`."""
    packed = np.sort(np.concatenate([np.zeros(0, np.int64), *words]))
    starts = run_starts(packed >> 1)
    in_definition = np.diff(np.append(0, np.cumsum(packed & 1))[np.append(starts, len(packed))])
    distinct = packed[starts]
    return pa.table(
        {
            "concept_id": ids.take(distinct >> 32),
            "stem": (distinct >> 1 & 0x7FFFFFFF).astype(np.int32),
            "in_names": (np.diff(starts, append=len(packed)) - in_definition).astype(np.int32),
            "in_definition": in_definition.astype(np.int32),
        }
    )


def _comes_from(spellings: pa.Table, origin: str) -> Mask:
    return np.asarray(pc.equal(spellings["origin"], origin))


def name_keys(stream: Stream, names: Spans, in_capitals: Mask) -> Keys:
    """Each name's key; 0 for one that is never looked for, such as a stop word, a number or a letter."""
    # One sum over the words counts all kinds, each in a field that is wide enough for the longest name.
    by_form, bits = stream.words.by_form, MAX_NAME_WORDS.bit_length()
    fields = by_form["letters"].astype(np.int64) << bits * len(_COUNTED_KINDS)
    for place, kind in enumerate(_COUNTED_KINDS):
        fields |= (by_form["kinds"] & kind != 0).astype(np.int64) << bits * place
    totals = stream.total(fields, names)

    def count(kind: int) -> Ints:
        return totals >> bits * _COUNTED_KINDS.index(kind) & (1 << bits) - 1

    letters = totals >> bits * len(_COUNTED_KINDS)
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
