"""Documents -> sentences and tokens."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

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
        docs, texts = documents["doc"].to_numpy(), documents["text"].to_pylist()
        tokens = tokenize(texts)
        words = Words(tokens, lang)
        titles = documents["title"].to_pylist()
        title_ends = [
            len(title) if title and text.startswith(title) else 0 for title, text in zip(titles, texts, strict=True)
        ]
        owner = lookup(docs, sections["doc"].to_numpy())
        section_starts = (tokens.text_starts[owner] + sections["start_char"].to_numpy())[owner >= 0]
        opens = sentence_starts(words, np.concatenate([tokens.text_starts + title_ends, section_starts]))
        running = np.cumsum(opens, dtype=np.int32)
        sentence = running - np.maximum.accumulate(np.where(tokens.opens_text, running, 0))
        return cls(docs, tokens, Stream(words, opens), sentence)

    def sentence_table(self) -> pa.Table:
        first = np.flatnonzero(self.stream.token_opens)
        last = np.append(first, len(self.tokens))[1:] - 1
        return pa.table(self.place(first, self.tokens.start[first], self.tokens.end[last]))

    def token_table(self) -> pa.Table:
        tokens, words = self.tokens, self.stream.words
        return pa.table(
            {
                "doc": self.docs[tokens.text],
                "sentence": self.sentence,
                "start_char": tokens.start - tokens.text_starts[tokens.text],
                "word": pa.DictionaryArray.from_arrays(tokens.form, pa.array(tokens.forms, pa.string())),
                "stem": pa.array(words.stems, mask=~words.are(Kind.CONTENT)),
            }
        )

    def place(self, first: Ints, start: Ints, end: Ints) -> dict[str, Ints]:
        text = self.tokens.text[first]
        offset = self.tokens.text_starts[text]
        return {
            "doc": self.docs[text],
            "sentence": self.sentence[first],
            "start_char": start - offset,
            "end_char": end - offset,
        }
