"""Sentences -> their best analyses, and those as rows."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from medsense.ingest.syntax.deep.forms import LogicalForm, symbol
from medsense.ingest.syntax.deep.graph import Graph
from medsense.ingest.syntax.deep.library import Link
from medsense.ingest.syntax.deep.linking import link_sentences, link_unaided
from medsense.ingest.syntax.deep.ranking import best_links
from medsense.ingest.syntax.deep.words import Sentence, Word
from medsense.ingest.syntax.parser import RELATIONS
from medsense.schema.tables import from_rows

_LONGEST_PHRASE = 8

Row = tuple[object, ...]


@dataclass(frozen=True)
class Analysis:
    sentence: Sentence
    outcome: str
    form: LogicalForm

    @property
    def is_complete(self) -> bool:
        return self.outcome == "complete"


def analyse(sentences: Sequence[Sentence], seconds: float, *, guided: bool = True) -> Iterator[Analysis]:
    linked = (link_sentences if guided else link_unaided)([sentence.words for sentence in sentences], seconds)
    for sentence, linkages in zip(sentences, linked, strict=True):
        links = best_links(sentence.words, linkages) or list(_noun_phrase_links(sentence.words))
        yield Analysis(sentence, linkages.outcome, LogicalForm(Graph(sentence.words, links)))


def _noun_phrase_links(words: Sequence[Word]) -> Iterator[Link]:
    """What the tags alone show, for a sentence without a linkage."""
    noun = None
    for place, word in reversed(list(enumerate(words))):
        if noun is not None and noun - place < _LONGEST_PHRASE and word.tag.startswith(("N", "J", "CD", "DT", "PRP$")):
            yield place, noun, "A" if word.tag[0] in "NJC" else "D"
            noun = noun if word.tag[0] in "NJC" else None
        else:
            noun = place if word.tag[0] == "N" else None


def as_tables(parser: str, analyses: Iterable[Analysis]) -> dict[str, pa.Table]:
    rows: dict[str, list[Row]] = {"logical_forms": [], "predicates": [], "predicate_arguments": [], "tuples": []}
    for each in analyses:
        place = each.sentence.doc, each.sentence.number
        rows["logical_forms"].append((*place, each.outcome, _text(each)))
        rows["predicates"] += [(*place, *row) for row in _predicates(each)]
        rows["predicate_arguments"] += [(*place, *row) for row in _arguments(each)]
        rows["tuples"] += [(parser, *place, *row) for row in _tuples(each.form)]
    return {table: from_rows(table, found) for table, found in rows.items()}


def _text(analysis: Analysis) -> str:
    """What was set aside is quoted, with the variable of the word before it."""
    form, terms = analysis.form, list(analysis.form.terms)
    words = sorted(form.variables)
    for aside in analysis.sentence.asides:
        before = bisect(words, aside.start, key=lambda word: form.graph.words[word].start)
        owner = f"{form.variables[words[before - 1]]}, " if before else ""
        terms.append(f"aside({owner}{symbol(aside.text)})")
    return " & ".join(terms)


def _span(form: LogicalForm, word: int) -> tuple[int, int, int]:
    words = form.graph.words
    return words[form.phrase_start(word)].start, words[word].start, words[word].end


def _predicates(analysis: Analysis) -> Iterator[Row]:
    form = analysis.form
    for word, variable in sorted(form.variables.items()):
        scope = form.scope.is_negated(word), form.scope.modality(word)
        yield variable, form.name(word), form.kinds[word], *_span(form, word), *scope, analysis.is_complete


def _arguments(analysis: Analysis) -> Iterator[Row]:
    form = analysis.form
    for role in form.roles:
        head = form.variables[role.head], form.name(role.head), *_span(form, role.head)[1:]
        argument = form.variables[role.argument], form.name(role.argument), *_span(form, role.argument)
        scope = form.scope.role_is_negated(role), form.scope.modality(role.head)
        yield *head, role.name, *argument, *scope, analysis.is_complete


def _tuples(form: LogicalForm) -> Iterator[Row]:
    graph = form.graph
    for role in form.roles:
        verb, relation, argument = role
        is_verb = graph.has_tag(verb, "V") and graph.lemma(verb) != "be"
        if is_verb and relation in RELATIONS and not graph.has_tag(argument, "V") and form.kinds[argument] != "event":
            lemmas = graph.words[verb].lemma, relation, graph.words[argument].lemma
            flags = role in form.implied, form.scope.role_is_negated(role)
            yield *lemmas, *_span(form, verb)[1:], *_span(form, argument), *flags
