"""Items' named features, as a sparse matrix. The steps in steps/ define them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from medsense.ingest.text.tokens import Ints


@dataclass(frozen=True)
class Features:
    names: pa.Array
    values: Any  # sparse: a row an item, a column a name

    @classmethod
    def of(cls, rows: pa.Table, items: int) -> Self:
        """From rows of an item's number, a name and a value. Names are sorted, so the rows' order cannot matter."""
        coded = rows[1].combine_chunks().dictionary_encode()
        order = pc.sort_indices(coded.dictionary).to_numpy()
        places = rows[0].to_numpy(), np.argsort(order)[coded.indices.to_numpy()]
        return cls(coded.dictionary.take(order), sparse.csr_matrix((rows[2].to_numpy(), places), (items, len(order))))

    def summed(self, item: Ints, part: Ints, items: int) -> "Features":
        """For items that are made of these rows: each `item` gets the features of its `part`."""
        parts = sparse.csr_matrix((np.ones(len(item), np.float32), (item, part)), (items, self.values.shape[0]))
        return Features(self.names, parts @ self.values)

    def beside(self, other: "Features") -> "Features":
        return Features(pa.concat_arrays([self.names, other.names]), sparse.hstack([self.values, other.values], "csr"))

    def __getitem__(self, items: Ints) -> "Features":
        return Features(self.names, self.values[items])

    def named(self, pattern: str) -> NDArray[np.bool_]:
        """Which names start with a regular expression and a space."""
        return np.asarray(pc.match_substring_regex(self.names, f"^({pattern}) "))

    def only(self, wanted: NDArray[np.bool_]) -> "Features":
        return Features(self.names.filter(wanted), self.values[:, wanted])

    def seen(self) -> "Features":
        return self.only(self.values.getnnz(axis=0) > 0)

    def under(self, names: pa.Array) -> Any:
        """The values, with a column for each of these names."""
        column = pc.index_in(self.names, names).fill_null(-1).to_numpy()
        known = np.flatnonzero(column >= 0)
        shape = len(self.names), len(names)
        return self.values @ sparse.csr_matrix((np.ones(len(known), np.float32), (known, column[known])), shape)
