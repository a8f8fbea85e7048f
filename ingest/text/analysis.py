"""Documents -> the tables of sentences, tokens, mentions and definitions."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.tagger import Sentences, english_tagger
from medsense.ingest.text.german_matching import with_german_readings
from medsense.ingest.text.lemma_matching import find_lemmas, lemma_key
from medsense.ingest.text.matching import Lexicon
from medsense.ingest.text.mentions import (
    KINDS,
    MARKED,
    TERM,
    Definitions,
    Mentions,
    find_mentions,
    with_marks,
)
from medsense.ingest.text.negation import negated
from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.spans import Keys, lookup
from medsense.ingest.text.tokens import Ints
from medsense.ingest.text.words import Kind, stable_hash
from medsense.schema.shard_steps import Tables
from medsense.schema.tables import arrow_schema

INPUT_TABLES = ("documents", "sections", "marks", "lemma_marks")
SEGMENT_TABLES = ("sentences", "tokens")  # the same for any lexicon

_PLACE = ("doc", "start_char", "end_char")
_BEFORE_NOUNS = ("a", "an", "the", "The", "of", "in", "on", "with", "for", "by", "from", "at", "their", "its")


def analyse(shard: Mapping[str, pa.Table], lexicon: Lexicon, *, with_segments: bool = True) -> Tables:
    """A document's rows depend on that document and the lexicon alone. A wordnet needs the shard's `units` too."""
    documents = shard["documents"].select(["doc", "lang", "title", "text"])
    languages = documents["lang"].to_numpy()
    sections, marks, lemma_marks = (shard.get(table, arrow_schema(table).empty_table()) for table in INPUT_TABLES[1:])
    results = []
    for lang in sorted(set(languages)):
        text = _Text.read(documents.filter(languages == lang), lang, sections)
        if lexicon.is_wordnet:
            found = text.wordnet_tables(lexicon, shard["units"], lemma_marks)
        else:
            found = text.medical_tables(lexicon, marks)
        if with_segments:
            found |= {"sentences": text.sentence_table(), "tokens": text.token_table()}
        results.append(found)
    return {table: pa.concat_tables([result[table] for result in results]) for table in results[0]}


class _Text(Segmented):
    def medical_tables(self, lexicon: Lexicon, marks: pa.Table) -> Tables:
        mentions, definitions = find_mentions(self.stream, lexicon)
        if self.stream.words.lang == "de":
            mentions = with_german_readings(self.stream, mentions, lexicon)
        mentions = with_marks(mentions, self._marked(marks))
        return {
            "mentions": self._mention_table(mentions, self._nominal_percent(mentions)),
            "definitions": self._definition_table(definitions),
        }

    def wordnet_tables(self, lexicon: Lexicon, units: pa.Table, marks: pa.Table) -> Tables:
        lang = self.stream.words.lang
        units, marks = (table.filter(lookup(self.docs, table["doc"].to_numpy()) >= 0) for table in (units, marks))
        found = find_lemmas(units, lang, lexicon.has)
        doc, start, end = (units[column].to_numpy() for column in _PLACE)
        mentions = self._at(doc[found.first], start[found.first], end[found.last], found.key, TERM)
        names = map(lemma_key, marks["lemma"].to_pylist(), marks["pos"].to_pylist(), repeat(lang))
        doc, start, end = (marks[column].to_numpy() for column in _PLACE)
        mentions = with_marks(mentions, self._at(doc, start, end, np.fromiter(names, np.uint64), MARKED))
        return {
            "mentions": self._mention_table(mentions, np.full(len(mentions.spans), 100, np.int8)),
            "definitions": arrow_schema("definitions").empty_table(),
        }

    def _marked(self, marks: pa.Table) -> Mentions:
        """Marks with the same listed senses share a name."""
        senses = defaultdict(list)
        for doc, start, end, concept_id in zip(*marks.to_pydict().values(), strict=True):
            senses[doc, start, end].append(concept_id)
        doc, start, end = np.array(list(senses), np.int64).reshape(-1, 3).T
        names = np.array([stable_hash(" ".join(sorted(listed))) for listed in senses.values()], np.uint64)
        return self._at(doc, start, end, names, MARKED)

    def _at(self, doc: Ints, start: Ints, end: Ints, name: Keys, kind: int) -> Mentions:
        """Those of some spans that are in these documents."""
        owner = lookup(self.docs, doc)
        start, end = ((self.tokens.text_starts[owner] + place)[owner >= 0] for place in (start, end))
        return Mentions.at(self.stream, start, end, name[owner >= 0], kind)

    def _mention_table(self, mentions: Mentions, nominal: Ints) -> pa.Table:
        tokens, stream = self.tokens, self.stream
        order = np.argsort(mentions.start, kind="stable")
        mentions = mentions[order]
        spans, start, end = mentions.spans, mentions.start, mentions.end
        stems = stream.words.form_stems.take(stream.form)
        return pa.table(
            {
                **self.place(stream.token[spans.first], start, end),
                "text": tokens.slices(start, end),
                "name": spans.key.view(np.int64),
                "kind": pa.DictionaryArray.from_arrays(mentions.kind, KINDS),
                "long_name": _names(mentions.long_name),
                "head_name": _names(mentions.head_name),
                "head": stems[spans.last],
                "before": pa.array(stems[spans.first - 1], mask=stream.opens[spans.first]),
                "after": pa.array(stems.take(spans.last + 1, mode="clip"), mask=stream.opens[spans.last + 1]),
                "nominal": nominal[order],
                "negated": negated(stream, spans),
            }
        )

    def _definition_table(self, definitions: Definitions) -> pa.Table:
        offset = self.tokens.text_starts[definitions.text]
        return pa.table(
            {
                "doc": self.docs[definitions.text],
                "short_form": pa.array(definitions.short_forms, pa.string()),
                "long_form": self.tokens.slices(definitions.long_start, definitions.long_end),
                "name": definitions.name.view(np.int64),
                "long_name": _names(definitions.long_name),
                "start_char": definitions.long_start - offset,
                "end_char": definitions.long_end - offset,
            }
        )

    def _nominal_percent(self, mentions: Mentions) -> Ints:
        """Tags only the doubtful mentions: single English words that can be verbs or adverbs at all."""
        percent = np.full(len(mentions.spans), 100, np.int8)
        if self.stream.words.lang != "en":
            return percent
        tagger, tokens = english_tagger(), self.tokens
        token = self.stream.token[mentions.spans.first]
        is_word = (mentions.spans.first == mentions.spans.last) & self.stream.are(Kind.PLAIN, mentions.spans.first)
        is_word &= mentions.kind != MARKED
        is_word &= np.asarray(pc.is_in(tokens.lower_strings, tagger.doubtful)).take(tokens.form.take(token))
        is_word &= ~tokens.has_form(*_BEFORE_NOUNS, at=token - 1) | self.stream.token_opens.take(token)
        text = Sentences(tokens.strings, tokens.form, self.stream.token_opens)
        percent[is_word] = np.round(100 * tagger.nominal_probability(text, token[is_word]))
        return percent


def _names(keys: Keys) -> pa.Array:
    return pa.array(keys.view(np.int64), mask=keys == 0)
