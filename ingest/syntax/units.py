"""Documents -> tagged, lemmatised units: the stored table `units`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.syntax.german import german_lemma, german_tags
from medsense.ingest.syntax.lemmas import INFLECTED, english_lemma
from medsense.ingest.syntax.packaging import KINDS, Units, asides, join_expressions, join_words
from medsense.ingest.syntax.tagger import Sentences, english_tags
from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.tokens import Ints, opens_sentence
from medsense.schema.tables import arrow_schema

INPUT_TABLES = ("documents", "sections")
CODED_COLUMNS = ["word", "lemma", "tag", "kind"]


@dataclass(frozen=True)
class Language:
    tags: Callable[[Sentences], tuple[list[str], Ints]]  # the tag set, and each word's place in it
    lemma: Callable[[str, str], str]
    number_tag: str
    inflected: tuple[str, ...] = ()  # the tags that `lemma` is needed for, if not all


LANGUAGES = {
    "en": Language(english_tags, english_lemma, "CD", INFLECTED),
    "de": Language(german_tags, german_lemma, "CARD"),
}


def tag_shard(shard: Mapping[str, pa.Table], *, packaging: bool = True) -> dict[str, pa.Table]:
    """The rows of `units` and `tagged_sentences` for a shard's INPUT_TABLES, in the order of the text."""
    documents = shard["documents"].select(["doc", "lang", "title", "text"])
    sections = shard.get("sections", arrow_schema("sections").empty_table())
    languages = documents["lang"].to_numpy()
    units, sentences = [], []
    for lang in sorted(set(languages)):
        text = Segmented.read(documents.filter(languages == lang), lang, sections)
        units.append(_unit_table(text, LANGUAGES.get(lang), packaging))
        sentences.append(text.sentence_table())
    return {"units": _in_order(units), "tagged_sentences": _in_order(sentences)}


def tag_texts(texts: Sequence[str], lang: str = "en", *, packaging: bool = True) -> pa.Table:
    """The units of texts that are not stored. `doc` is a text's place among them."""
    return tag_shard({"documents": as_documents(texts, lang)}, packaging=packaging)["units"]


def read_units(path: Path, docs: Ints) -> pa.Table:
    """These documents' rows of a stored part, with the CODED_COLUMNS as dictionaries."""
    with pq.ParquetFile(path, read_dictionary=CODED_COLUMNS) as file:
        units = file.read(use_threads=False).unify_dictionaries().combine_chunks()
    return units.filter(np.isin(units["doc"].to_numpy(), docs))


def as_documents(texts: Sequence[str], lang: str) -> pa.Table:
    columns = {"doc": np.arange(len(texts)), "lang": [lang] * len(texts), "title": [""] * len(texts), "text": texts}
    return pa.table(columns)


def sentence_rows(units: pa.Table) -> Ints:
    """The row where each sentence starts."""
    return np.flatnonzero(opens_sentence(units))


def _unit_table(text: Segmented, language: Language | None, packaging: bool) -> pa.Table:
    tokens = text.tokens
    words = join_words(Units.of(tokens, text.stream.token_opens))
    as_they_are = words, np.arange(len(words)), np.zeros(len(words), np.int8)
    units, first_word, kind = join_expressions(words) if packaging else as_they_are
    lemmas = tags = pa.nulls(len(units), pa.dictionary(pa.int32(), pa.string()))
    if language and len(words):
        names, tag = language.tags(Sentences(words.forms, words.form, words.opens))
        names = list(dict.fromkeys([*names, "NN", language.number_tag]))
        tag = tag[first_word]
        is_packaged = np.diff(first_word, append=len(words)) > 1
        tag[is_packaged] = names.index(language.number_tag)
        tag[kind >= KINDS.index("statistic")] = names.index("NN")
        tags, lemmas = coded(tag, names), _lemmas(units, tag, names, language)
    return pa.table(
        {
            **text.place(units.first, tokens.start[units.first], tokens.end[units.last]),
            "word": pa.DictionaryArray.from_arrays(units.form, units.strings),
            "lemma": lemmas,
            "tag": tags,
            "kind": coded(kind, KINDS),
            "aside": asides(units),
        }
    )


def _lemmas(units: Units, tag: Ints, tags: list[str], language: Language) -> pa.DictionaryArray:
    pairs = pa.array(units.form.astype(np.int64) * len(tags) + tag).dictionary_encode()
    form, tag = np.divmod(pairs.dictionary.to_numpy(), len(tags))
    words = units.strings.take(form)
    # Most English lemmas are the word in lower case, which takes no call to find.
    is_asked = np.isin(tags, language.inflected or tags)[tag]
    asked = map(language.lemma, words.filter(is_asked).to_pylist(), map(tags.__getitem__, tag[is_asked].tolist()))
    lemmas = pc.replace_with_mask(pc.utf8_lower(words), is_asked, pa.array(asked, pa.string()))
    return lemmas.dictionary_encode().take(pairs.indices)


def coded(index: Ints, values: Sequence[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(index.astype(np.int32, copy=False), pa.array(values, pa.string()))


def _in_order(tables: list[pa.Table]) -> pa.Table:
    if len(tables) == 1:
        return tables[0]
    table = pa.concat_tables(tables).unify_dictionaries().combine_chunks()
    return table.take(np.argsort(table["doc"].to_numpy(), kind="stable"))
