"""Documents -> sentences and tokens."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.sentences import sentence_starts
from medsense.ingest.text.spans import Stream, lookup
from medsense.ingest.text.tokens import Ints, Tokens, tokenize
from medsense.ingest.text.words import Kind, Words


@dataclass
class Segmented:
    """Documents of one language, tokenised together."""

    docs: Ints
    tokens: Tokens
    stream: Stream
    sentence: Ints  # of each token, from 0 in each document

    @classmethod
    def read(cls, documents: pa.Table, lang: str, sections: pa.Table) -> Self:
        docs, tokens = documents["doc"].to_numpy(), tokenize(documents["text"])
        words = Words(tokens, lang)
        owner = lookup(docs, sections["doc"].to_numpy())
        section_starts = (tokens.text_starts[owner] + sections["start_char"].to_numpy())[owner >= 0]
        opens = sentence_starts(words, np.concatenate([tokens.text_starts + _title_ends(documents), section_starts]))
        firsts = np.flatnonzero(opens)
        number = np.arange(len(firsts), dtype=np.int32)
        number -= np.maximum.accumulate(number * tokens.opens_text[firsts])
        sentence = np.repeat(number, np.diff(firsts, append=len(tokens)))
        return cls(docs, tokens, Stream(words, opens), sentence)

    def sentence_table(self) -> pa.Table:
        first = np.flatnonzero(self.stream.token_opens)
        last = np.append(first, len(self.tokens))[1:] - 1
        return pa.table(self.place(first, self.tokens.start[first], self.tokens.end[last]))

    def token_table(self) -> pa.Table:
        tokens, words = self.tokens, self.stream.words
        return pa.table(
            {
                "doc": tokens.by_text(self.docs),
                "sentence": self.sentence,
                "start_char": tokens.start - tokens.by_text(tokens.text_starts),
                "word": pa.DictionaryArray.from_arrays(tokens.form, tokens.strings),
                "stem": pa.array(words.stems, mask=~words.are(Kind.CONTENT)),
            }
        )

    def place(self, first: Ints, start: Ints, end: Ints) -> dict[str, Ints]:
        text = self.tokens.text.take(first)
        offset = self.tokens.text_starts[text]
        return {
            "doc": self.docs[text],
            "sentence": self.sentence[first],
            "start_char": start - offset,
            "end_char": end - offset,
        }


def _title_ends(documents: pa.Table) -> Ints:
    """0 where a text does not start with its title."""
    titles = documents["title"].cast(pa.string()).fill_null("")
    lengths = pc.utf8_length(titles).to_numpy()
    openings = pc.utf8_slice_codeunits(documents["text"], 0, int(lengths.max(initial=0)))
    return np.asarray(lengths * np.fromiter(map(str.startswith, openings.to_pylist(), titles.to_pylist()), bool))
