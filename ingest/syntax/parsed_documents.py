"""A CoNLL-U file as documents, each with the tuples of its trees."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from medsense.ingest.corpora.records import Document
from medsense.ingest.files import Input, plain_name
from medsense.ingest.languages import guess_language, language_code
from medsense.ingest.syntax.conllu import Tree, read_trees
from medsense.ingest.syntax.trees import arguments, verb_lemma
from medsense.ingest.syntax.units import as_documents
from medsense.ingest.text.segmentation import Segmented
from medsense.schema.tables import arrow_schema

_BETWEEN_SENTENCES = "\n\n"  # a blank line always ends a sentence
_UNNAMED_SENTENCES = 1_000  # a file that marks no documents is cut into documents of this many


def parsed_documents(source: Input) -> Iterator[Document]:
    stem = plain_name(source.path).stem
    for number, trees in enumerate(_grouped(read_trees(source.path, source.options.encoding)), 1):
        text = _BETWEEN_SENTENCES.join(tree.text for tree in trees)
        lang = language_code(source.options.lang) if source.options.lang else guess_language(text)
        doc_id = trees[0].comments.get("newdoc id") or f"{stem}-{number}"
        yield Document(doc_id, text, trees[0].line, lang=lang, tuples=list(_tuples(trees, text, lang)))


def _grouped(trees: Iterator[Tree]) -> Iterator[list[Tree]]:
    group: list[Tree] = []
    for tree in trees:
        if group and (_opens_document(tree) or (len(group) == _UNNAMED_SENTENCES and not _opens_document(group[0]))):
            yield group
            group = []
        group.append(tree)
    if group:
        yield group


def _opens_document(tree: Tree) -> bool:
    return "newdoc id" in tree.comments or "newdoc" in tree.comments


def _tuples(trees: list[Tree], text: str, lang: str) -> Iterator[tuple[object, ...]]:
    """Rows of `tuples` from `sentence` on. Sentences are numbered as in the view `sentences`, not as in the file."""
    segmented = Segmented.read(as_documents([text], lang), lang, arrow_schema("sections").empty_table())
    sentence_starts = segmented.tokens.start[segmented.stream.token_opens]
    offsets = accumulate((len(tree.text) + len(_BETWEEN_SENTENCES) for tree in trees), initial=0)
    spell = str if lang == "de" else str.lower
    for tree, offset in zip(trees, offsets, strict=False):
        spans = [(offset + start, offset + end) for start, end in tree.spans]
        for verb, relation, head, phrase, implied, negated in dict.fromkeys(arguments(tree.words)):
            sentence = int(np.searchsorted(sentence_starts, spans[verb.place][0], "right")) - 1
            lemmas = spell(verb_lemma(verb)), relation, spell(head.lemma)
            yield sentence, *lemmas, *spans[verb.place], spans[phrase][0], *spans[head.place], implied, negated
