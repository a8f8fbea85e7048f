"""CoNLL-U: sentences and tokens with any lemmas and tags, and with offsets and concepts in MISC."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from medsense.queries.export.documents import Exported
from medsense.queries.export.standoff import one_line


def conllu(documents: Iterable[Exported]) -> Iterator[str]:
    for d in documents:
        concepts, name = _concepts_by_token(d), one_line(d.unique_id)
        for sentence, group in groupby(d.tokens, key=lambda token: token[0]):
            tokens = [(start, start + len(word), word, lemma, tag) for _, start, word, lemma, tag in group]
            if sentence == 0:
                yield f"# newdoc id = {name}\n"
            yield f"# sent_id = {name}-{sentence}\n# text = {one_line(d.text[tokens[0][0] : tokens[-1][1]])}\n"
            for number, (start, end, word, lemma, tag) in enumerate(tokens, 1):
                misc = [f"Concept={','.join(concepts[start])}"] if start in concepts else []
                if number < len(tokens) and tokens[number][0] == end:
                    misc.append("SpaceAfter=No")
                described = "\t".join(" ".join((field or "_").split()) for field in (word, lemma, None, tag))
                yield f"{number}\t{described}\t_\t_\t_\t_\t{'|'.join([*misc, f'TokenRange={start}:{end}'])}\n"
            yield "\n"


def _concepts_by_token(d: Exported) -> dict[int, list[str]]:
    starts = [start for _, start, *_ in d.tokens]
    concepts = defaultdict(list)
    for m in d.decided:
        covered = starts[max(0, bisect_right(starts, m.start_char) - 1) : bisect_left(starts, m.end_char)]
        for index, start in enumerate(covered):
            concepts[start].append(f"{'I' if index else 'B'}-{quote(m.concept_id or '', safe=':')}")
    return concepts
