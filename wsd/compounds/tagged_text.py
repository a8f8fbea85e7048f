"""What compounds need from tagged English text: runs of nouns, their context, and counts of how words are used."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.parser import RELATIONS
from medsense.ingest.syntax.units import CODED_COLUMNS, read_units
from medsense.ingest.text.spans import lookup
from medsense.ingest.text.tokens import Ints, Mask, opens_sentence
from medsense.schema.connection import Connection

REACH = 5  # the words of context on each side

_PAIR_COLUMNS = ["head", "link", "noun"]
_PREPOSITION = "|".join(RELATIONS[2:]).lower()


class TaggedText:
    """Rows of the stored table `units`, in the order of the text. A place is a row's number."""

    def __init__(self, units: pa.Table) -> None:
        self.units = units
        self._coded = {name: pc.dictionary_encode(units[name]).combine_chunks() for name in CODED_COLUMNS}
        self.doc, self.start, self.end = (units[name].to_numpy() for name in ("doc", "start_char", "end_char"))
        self.opens = opens_sentence(units)

    def has(self, column: str, pattern: str) -> Mask:
        coded = self._coded[column]
        fits = np.asarray(pc.match_substring_regex(coded.dictionary, f"^({pattern})$"))
        return np.asarray(fits[coded.indices.to_numpy()])

    @cached_property
    def is_noun(self) -> Mask:
        """The tagger also calls `%` and `p<0.05` nouns."""
        return self.has("tag", "NN.*") & self.has("lemma", r".*\pL.*") & ~self.has("kind", "statistic")

    def compounds(self) -> pa.Table:
        """Each run of two or more nouns, with the adjectives before it."""
        first, last = self._compound_runs
        adjectives, last_adjective = self._runs(self.has("tag", "JJ"))
        before = lookup(last_adjective + 1, first)
        start = np.where((before >= 0) & ~self.opens[first], np.append(adjectives, 0)[before], first)
        table = self.pairs(last - 1, last).append_column("start_char", pa.array(self.start[start]))
        return table.append_column("nouns", pa.array(last - first + 1, pa.int32()))

    def pairs(self, modifier: Ints, head: Ints) -> pa.Table:
        """`lemmas` and `tags` list the context to the left, the two words, and the context to the right."""
        steps = np.arange(REACH + 1)
        around = np.hstack([modifier[:, None] - steps[::-1], head[:, None] + steps])
        sentence = np.cumsum(self.opens)
        inside = (sentence.take(around, mode="clip") == sentence[head, None]) & (around >= 0) & (around < len(sentence))
        places = pa.array(around.ravel(), mask=~inside.ravel())
        context = {
            f"{name}s": pa.FixedSizeListArray.from_arrays(self._text(name, places), 2 * len(steps))
            for name in ("lemma", "tag")
        }
        return pa.table(
            {
                "doc": self.doc[head],
                "sentence": self.units["sentence"].take(head),
                "modifier_start": self.start[modifier],
                "end_char": self.end[head],
                "modifier_word": self._text("word", modifier),
                "modifier": self._text("lemma", modifier),
                "head": self._text("lemma", head),
                **context,
            }
        )

    def usage(self) -> Iterator[pa.Table]:
        """How often each lemma has each tag; and each tag or function word before and after it, as noun and verb."""
        lemma, tag = (self._coded[name].indices.to_numpy().astype(np.int64) for name in ("lemma", "tag"))
        lemmas, tags = (self._coded[name].dictionary for name in ("lemma", "tag"))
        names = pa.concat_arrays([tags, lemmas])

        def counted(kind: str, is_counted: Mask, what: Ints) -> pa.Table:
            keys, counts = np.unique(lemma[is_counted] << 32 | what[is_counted], return_counts=True)
            kinds = pa.repeat(kind, len(keys))
            return pa.table(
                [lemmas.take(keys >> 32), kinds, names.take(keys & 0xFFFFFFFF), counts],
                ["lemma", "kind", "what", "frequency"],
            )

        yield counted("tag", self.has("tag", "[NVJR].*"), tag)
        is_function_word = self.has("lemma", f"{_PREPOSITION}|an?|the|be|have")
        neighbour = np.where(is_function_word, lemma + len(tags), tag)
        for part, is_part in (("noun", self.is_noun), ("verb", self.has("tag", "VB.*"))):
            yield counted(f"{part} after", is_part & ~self.opens, np.roll(neighbour, 1))
            yield counted(f"{part} before", is_part & ~np.roll(self.opens, -1), np.roll(neighbour, -1))

    def noun_pairs(self) -> Iterator[pa.Table]:
        """Each head, link and noun. The link is a preposition, as in `response to the drug`, or `compound`."""
        first, last = self._runs(self.has("tag", r"DT|PRP\$|CD|JJ.*|NN.*"))
        follows = (first >= 2) & ~self.opens[first] & ~self.opens[first - 1] & self.is_noun[last]
        follows &= self.has("lemma", _PREPOSITION)[first - 1] & self.is_noun.take(first - 2, mode="clip")
        first, last = first[follows], last[follows]
        yield pa.table([self._text("lemma", place) for place in (first - 2, first - 1, last)], _PAIR_COLUMNS)
        _, last = self._compound_runs
        link = pa.repeat("compound", len(last))
        yield pa.table([self._text("lemma", last), link, self._text("lemma", last - 1)], _PAIR_COLUMNS)

    @cached_property
    def _compound_runs(self) -> tuple[Ints, Ints]:
        first, last = self._runs(self.is_noun)
        return first[last > first], last[last > first]

    def _text(self, column: str, places: Ints | pa.Array) -> pa.Array:
        return self._coded[column].take(places).cast(pa.string())

    def _runs(self, is_member: Mask) -> tuple[Ints, Ints]:
        """The first and last place of each unbroken run in a sentence."""
        continues = is_member & np.roll(is_member, 1) & ~self.opens
        return np.flatnonzero(is_member & ~continues), np.flatnonzero(is_member & ~np.roll(continues, -1))


def english_shards(con: Connection, docs: Ints | None = None) -> Iterator[TaggedText]:
    """The live English documents of each tagged shard; or only those among `docs`, from the shards that hold them."""
    if docs is None:
        docs = con.arrow("SELECT doc FROM stored.live_documents WHERE lang = 'en'")["doc"].to_numpy()
    docs, manifest = np.unique(docs), con.snapshot.manifest
    ends = {part.shard: (part.shard or 0) + part.rows for part in manifest.parts_of("documents")}
    for part in sorted(manifest.parts_of("units"), key=lambda part: part.shard or 0):
        own = docs[docs.searchsorted(part.shard or 0) : docs.searchsorted(ends[part.shard])]
        if len(own) and len(units := read_units(con.snapshot.root / part.path, own)):
            yield TaggedText(units)
