"""Documents -> the tables of sentences, tokens, mentions and definitions."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.tagger import Sentences, english_tagger
from medsense.ingest.text.matching import Lexicon
from medsense.ingest.text.mentions import (
    KINDS,
    MARKED,
    Definitions,
    Mentions,
    find_mentions,
    places,
    with_marks,
)
from medsense.ingest.text.negation import negated
from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.spans import Keys, Spans, lookup
from medsense.ingest.text.tokens import Ints
from medsense.ingest.text.words import Kind, stable_hash
from medsense.schema.tables import arrow_schema

INPUT_TABLES = ("documents", "sections", "marks")
OUTPUT_TABLES = ("sentences", "tokens", "mentions", "definitions")

_BEFORE_NOUNS = ("a", "an", "the", "The", "of", "in", "on", "with", "for", "by", "from", "at", "their", "its")

Tables = dict[str, pa.Table]


def analyse(shard: Mapping[str, pa.Table], lexicon: Lexicon) -> Tables:
    """A document's rows depend on that document and the lexicon alone."""
    documents = shard["documents"].select(["doc", "lang", "title", "text"])
    languages = documents["lang"].to_numpy()
    sections, marks = (shard.get(table, arrow_schema(table).empty_table()) for table in INPUT_TABLES[1:])
    results = []
    for lang in sorted(set(languages)):
        text = _Text.read(documents.filter(languages == lang), lang, sections)
        mentions, definitions = find_mentions(text.stream, lexicon)
        marked = text.marked(marks)
        mentions = with_marks(mentions, marked.spans) if len(marked.spans) else mentions
        results.append(
            {
                "sentences": text.sentence_table(),
                "tokens": text.token_table(),
                "mentions": text.mention_table(mentions, marked),
                "definitions": text.definition_table(definitions),
            }
        )
    return {table: pa.concat_tables([result[table] for result in results]) for table in OUTPUT_TABLES}


@dataclass
class _Marks:
    """A mark keeps its own offsets, since it can be part of a word: the ER of ERβ."""

    spans: Spans
    start: Ints
    end: Ints


class _Text(Segmented):
    def marked(self, marks: pa.Table) -> _Marks:
        """Marks with the same listed senses share a name."""
        senses = defaultdict(list)
        for doc, start, end, concept_id in zip(*marks.to_pydict().values(), strict=True):
            senses[doc, start, end].append(concept_id)
        doc, start, end = np.array(list(senses), np.int64).reshape(-1, 3).T
        names = np.array([stable_hash(" ".join(sorted(listed))) for listed in senses.values()], np.uint64)
        owner = lookup(self.docs, doc)
        start, end = ((self.tokens.text_starts[owner] + place)[owner >= 0] for place in (start, end))
        return _Marks(Spans(*places(self.stream, start, end), names[owner >= 0]), start, end)

    def mention_table(self, mentions: Mentions, marks: _Marks) -> pa.Table:
        tokens, stream = self.tokens, self.stream
        start, end = (
            tokens.start[stream.token[mentions.spans.first]],
            tokens.end[stream.token[mentions.spans.last]],
        )
        start[mentions.kind == MARKED], end[mentions.kind == MARKED] = marks.start, marks.end
        order = np.argsort(start, kind="stable")
        mentions, start, end = mentions[order], start[order], end[order]
        spans = mentions.spans
        stems = stream.words.stems[stream.token]
        return pa.table(
            {
                **self.place(stream.token[spans.first], start, end),
                "text": tokens.slices(start, end),
                "name": spans.key.view(np.int64),
                "kind": pa.DictionaryArray.from_arrays(mentions.kind.astype(np.int8), KINDS),
                "long_name": _names(mentions.long_name),
                "head": stems[spans.last],
                "before": pa.array(stems[spans.first - 1], mask=stream.opens[spans.first]),
                "after": pa.array(stems.take(spans.last + 1, mode="clip"), mask=stream.opens[spans.last + 1]),
                "nominal": self._nominal_percent(mentions),
                "negated": negated(stream, spans),
            }
        )

    def definition_table(self, definitions: Definitions) -> pa.Table:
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
        is_word = (mentions.spans.first == mentions.spans.last) & self.stream.words.are(Kind.PLAIN)[token]
        is_word &= mentions.kind != MARKED
        is_word &= ~tokens.has_form(*_BEFORE_NOUNS)[token - 1] | self.stream.token_opens[token]
        forms = np.flatnonzero(np.bincount(tokens.form[token[is_word]]))
        is_doubtful = np.zeros(len(tokens.forms), bool)
        is_doubtful[forms] = [tokens.forms[form].lower() in tagger.doubtful for form in forms.tolist()]
        doubtful = is_word & is_doubtful[tokens.form[token]]
        text = Sentences(tokens.forms, tokens.form, self.stream.token_opens)
        percent[doubtful] = np.round(100 * tagger.nominal_probability(text, token[doubtful]))
        return percent


def _names(keys: Keys) -> pa.Array:
    return pa.array(keys.view(np.int64), mask=keys == 0)
