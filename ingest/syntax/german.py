"""German tags (STTS) and lemmas, from HanTa's models."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from medsense.ingest.syntax.tagger import Sentences
from medsense.ingest.text.tokens import Ints


@cache
def _hanta() -> Any:
    from importlib.resources import files

    from HanTa.HanoverTagger import HanoverTagger

    # A bare name would be looked for in the working folder first, and the file is a pickle.
    return HanoverTagger(str(files("HanTa") / "morphmodel_ger.pgz"))


def german_tags(text: Sentences) -> tuple[list[str], Ints]:
    words = np.array(text.forms, object)[text.form]
    found = [
        tag for part in np.split(words, np.flatnonzero(text.opens)[1:]) for tag in _hanta().tag_sent(list(part), 0)
    ]
    tags, tag = np.unique(found, return_inverse=True)
    return [name if name[0] == "$" else name.replace("(", "").replace(")", "") for name in tags.tolist()], tag


@lru_cache(1 << 18)
def german_lemma(word: str, tag: str) -> str:
    return str(_hanta().analyze(word)[0])
