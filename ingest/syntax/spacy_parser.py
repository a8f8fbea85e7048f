"""An installed spaCy pipeline, in the role of the paper's statistical parser."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import pyarrow as pa

from medsense.ingest.syntax.lemmas import english_lemma
from medsense.ingest.syntax.parser import Batch, Found, Parser, Unavailable, tuple_table
from medsense.ingest.syntax.trees import Word, arguments, verb_lemma
from medsense.ingest.syntax.units import sentence_rows
from medsense.schema.errors import MedsenseError, UsageError

_SUGGESTED = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
_UNUSED = ("ner", "lemmatizer", "senter")
_LONGEST_SENTENCE = 500  # words; a longer one is parsed in pieces, to bound spaCy's memory


@dataclass(frozen=True)
class SpacyParser(Parser):
    """It is given the same sentences and units as the chunker, and tags them itself."""

    name = "spacy"
    batch_documents = 500
    document_cost = 20_000

    model: tuple[str, ...] = ()

    def version(self, lang: str) -> str:
        meta = self._pipeline(lang).meta
        return f"1 {meta['name']} {meta['version']}"

    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        units = batch.units.filter(~batch.units["aside"].to_numpy())
        lemmas = units["lemma"].to_pylist()
        rows = []
        for start, words in self._trees(batch.lang, units, lemmas):
            for verb, relation, head, phrase, implied, negated in arguments(words):
                lemmas[start + verb.place] = verb_lemma(verb)
                places = (start + verb.place, relation, start + head.place, start + phrase)
                rows.append((*places, implied, negated))
        units = units.drop_columns("lemma").append_column("lemma", pa.array(lemmas, pa.string()))
        return {"tuples": tuple_table(self.name, units, Found.of(rows))}

    def _trees(self, lang: str, units: pa.Table, lemmas: list[str]) -> Iterator[tuple[int, list[Word]]]:
        """Each sentence's first row and its words."""
        from spacy.tokens import Doc

        pipeline, forms = self._pipeline(lang), units["word"].to_pylist()
        bounds = [*sentence_rows(units).tolist(), len(units)]
        starts = [start for first, end in pairwise(bounds) for start in range(first, end, _LONGEST_SENTENCE)]
        docs = (
            Doc(pipeline.vocab, forms[start:end], sent_starts=[True] + [False] * (end - start - 1))
            for start, end in pairwise([*starts, len(units)])
        )
        for start, doc in zip(starts, pipeline.pipe(docs, batch_size=128), strict=True):
            words = [Word(t.i, t.text, lemmas[start + t.i], t.tag_, t.pos_, t.dep_) for t in doc]
            for word, token in zip(words, doc, strict=True):
                if lang == "en" and word.is_verb:
                    word.lemma = english_lemma(word.form, word.tag)
                if token.head.i != token.i:
                    word.attach(words[token.head.i])
            yield start, words

    def _pipeline(self, lang: str) -> Any:
        if lang not in _SUGGESTED:
            raise Unavailable("Only English and German can be parsed.")
        named = [pipeline for pipeline in map(_load, self.model) if pipeline.lang == lang]
        if len(named) > 1:
            raise UsageError("Give at most one --model for each language.")
        if named:
            return named[0]
        installed = [name for name in _spacy().util.get_installed_models() if name.startswith(f"{lang}_")]
        if not installed:
            raise Unavailable(f"No spaCy pipeline for {lang!r} is installed. {_how_to_get(_SUGGESTED[lang])}")
        # scispaCy's pipelines first, since they were trained on this kind of text; then general ones.
        return _load(min(installed, key=lambda name: ("_core_sci" not in name, "_core_" not in name, name)))


def _spacy() -> Any:
    try:
        import spacy
    except ImportError:
        raise MedsenseError(
            f"spaCy is not installed. Install it with `pip install spacy`. {_how_to_get(_SUGGESTED['en'])}"
        ) from None
    return spacy


@cache
def _load(name: str) -> Any:
    try:
        pipeline = _spacy().load(name, exclude=_UNUSED)
    except OSError:
        raise MedsenseError(f"The spaCy pipeline {name!r} is not installed. {_how_to_get(name)}") from None
    except (ValueError, ImportError, AttributeError) as error:
        raise MedsenseError(f"spaCy cannot load {name!r} as a pipeline. {error}") from None
    if not {"tagger", "parser"} <= set(pipeline.pipe_names):
        raise MedsenseError(f"The spaCy pipeline {name!r} needs a tagger and a parser.")
    if pipeline.lang not in _SUGGESTED:
        raise UsageError(
            f"The spaCy pipeline {name!r} is for {pipeline.lang!r}; only English and German can be parsed."
        )
    return pipeline


def _how_to_get(name: str) -> str:
    return f"Get a pipeline with `python -m spacy download {name}`."
