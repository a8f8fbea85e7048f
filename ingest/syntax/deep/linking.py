"""Sentences -> linkages: attempts with ever fewer demands, until one succeeds."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from medsense.ingest.syntax.deep.library import Link
from medsense.ingest.syntax.deep.lookup import Lexicon
from medsense.ingest.syntax.deep.process import ParserProcess, installation
from medsense.ingest.syntax.deep.words import LAST_RESORT, Word

MAX_WORDS = 150
MAX_SKIPPED = 4
_SAMPLED = 400  # linkages, where a sentence has more
_RANKED = 200  # the cheapest of those
# With enough last resorts even shuffled words link. A linkage that costs more than this is not called complete.
_MOST_STRAIN = 2 * LAST_RESORT
_CHEAP, _DEAR = LAST_RESORT - 0.1, LAST_RESORT + 1.1


def _attempt(cost: float, skipped: int, **more: float) -> dict[str, float]:
    limits = {"min_null_count": min(skipped, 1), "max_null_count": skipped, "linkage_limit": _SAMPLED}
    return {"disjunct_cost": cost, **limits, **more}


_GUIDED = [_attempt(*limits, short_length=MAX_WORDS) for limits in ((_CHEAP, 0), (_DEAR, 0), (_CHEAP, MAX_SKIPPED))]
_UNAIDED = [_attempt(2.7, 0, linkage_limit=1000)]  # as link-parser has it, but for skipping words


@dataclass(frozen=True)
class Linkages:
    """The analyses of a sentence. `outcome` is complete, strained, skipped (words), failed, stopped or too long."""

    outcome: str
    links: list[Link] = field(default_factory=list)
    choices: list[tuple[float, list[int]]] = field(default_factory=list)  # each a cost, and indices into `links`


def link_sentences(sentences: Sequence[Sequence[Word]], seconds: float) -> Iterator[Linkages]:
    """With the tags' guidance. Each distinct expression becomes a word of a dictionary made for these sentences."""
    lexicon = _lexicon(installation()[1])
    names: dict[str, str] = {}
    named = [
        [names.setdefault(expression, f"w{len(names)}") for expression in lexicon.expressions(words[: MAX_WORDS + 1])]
        for words in sentences
    ]
    entries = {wall: lexicon.wall(wall) for wall in ("LEFT-WALL", "RIGHT-WALL")}
    entries.update(zip(names.values(), names, strict=True))
    with closing(ParserProcess(entries)) as process:
        yield from (_link(process, words, _GUIDED, seconds) for words in named)


def link_unaided(sentences: Sequence[Sequence[Word]], seconds: float) -> Iterator[Linkages]:
    """With the dictionary as it is installed, and only the words. Gives the linkage that it prefers."""
    with closing(ParserProcess()) as process:
        yield from (_link(process, [word.text for word in words], _UNAIDED, seconds, 1) for words in sentences)


@cache
def _lexicon(folder: Path) -> Lexicon:
    return Lexicon(folder / "4.0.dict")


def _link(
    process: ParserProcess, words: list[str], attempts: list[dict[str, float]], seconds: float, keep: int = _RANKED
) -> Linkages:
    if not 0 < len(words) <= MAX_WORDS:
        return Linkages("too long" if words else "failed")
    for options in attempts:
        answer = process.parse(words, options, keep, seconds)
        if answer is None:
            return Linkages("stopped")
        skipped, links, choices, used = answer
        if choices:
            is_strained = options is _GUIDED[1] and choices[0][0] > _MOST_STRAIN
            return Linkages("skipped" if skipped else "strained" if is_strained else "complete", links, choices)
        seconds = max(seconds - used, 0.001)
    return Linkages("failed")
