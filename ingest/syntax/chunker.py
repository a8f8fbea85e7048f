"""A finite-state cascade in the manner of Abney's Cass."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.parser import OBJ, SUBJ, Batch, Found, Parser, Unavailable, tuple_table
from medsense.ingest.syntax.patterns import matches, pattern, symbols_of


@dataclass(frozen=True)
class Chunker(Parser):
    name = "chunker"

    def version(self, lang: str) -> str:
        if lang != "en":
            raise Unavailable("The chunker reads English only. Try --parser spacy.")
        return "0"

    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        tags = batch.units["tag"].combine_chunks()
        symbols = symbols_of(tags.dictionary.to_pylist(), lambda tag: "A" if tag in ("VBN", "VBG") else tag[0])
        spans = matches(pattern("(N)R?(V)[DJ]*N*(N)"), symbols[tags.indices.to_numpy()])[:, :, 0]
        argument, no = np.concatenate([spans[:, 1], spans[:, 3]]), np.zeros(2 * len(spans), bool)
        found = Found(np.tile(spans[:, 2], 2), np.repeat([SUBJ, OBJ], len(spans)), argument, argument, no, no)
        return {"tuples": tuple_table(self.name, batch.units, found)}
