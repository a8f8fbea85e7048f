"""What the tagger knows about a word in its sentence, as hashes. Strings are handled once for each distinct form."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.spans import Keys
from medsense.ingest.text.tokens import Ints, Mask, ranges, sentences_holding
from medsense.ingest.text.words import BASE

# A feature joins attributes of the words at some places: offsets, or the nearest likely verb on either side.
VERB_BEFORE, VERB_AFTER = "verb before", "verb after"
Template = tuple[tuple[str, int | str], ...]
OWN_TEMPLATES: tuple[Template, ...] = tuple(
    ((name, 0),)
    for name in ("word", "end1", "end2", "end3", "end4", "end5", "start1", "start3", "shape", "tail", "tags")
)
CONTEXT_TEMPLATES: tuple[Template, ...] = (
    *(((name, offset),) for offset in (-1, 1) for name in ("word", "end3")),
    (("word", -2),),
    (("word", 2),),
    (("word", -1), ("word", 0)),
    (("word", 0), ("word", 1)),
    (("word", -1), ("tags", 0)),
    (("tags", 0), ("word", 1)),
    (("tags", -1), ("tags", 0)),
    (("tags", 0), ("tags", 1)),
    (("word", 0), ("tags", 1)),
    (("word", -2), ("word", -1)),
    (("end3", -2), ("word", -1)),
    (("word", -2), ("word", -1), ("shape", 0)),
    (("word", -1), ("tags", 1)),
    (("tags", -2), ("tags", -1)),
    (("tags", 1), ("tags", 2)),
    (("shape", -1), ("shape", 0)),
    (("word", VERB_BEFORE), ("end2", 0)),
    (("tags", VERB_BEFORE), ("tags", VERB_AFTER), ("end2", 0)),
    (("tags", VERB_BEFORE), ("word", -1)),
    (("tags", VERB_BEFORE), ("tags", 1), ("end2", 0)),
)
_REACH = 2
_EDGE = "\n"  # stands for whatever lies beyond the sentence
_LONGEST_HASHED = 64  # bytes
_POWERS = np.cumprod(np.full(_LONGEST_HASHED, BASE, np.uint64))
_SHAPES = (("[a-zß-ÿα-ω]+", "a"), ("[A-Z][A-Z]+", "AA"), ("[A-ZÀ-Þ]", "A"), ("[0-9]+", "0"))


@dataclass(frozen=True)
class Sentences:
    """Running text as indices into its distinct forms."""

    forms: list[str] | pa.Array
    form: Ints
    opens: Mask

    def around(self, places: Ints) -> tuple["Sentences", Ints]:
        """Only the sentences that hold these tokens, with only their forms; and the tokens' places there."""
        kept = sentences_holding(places, np.append(np.flatnonzero(self.opens), len(self.form)))
        used = pa.array(self.form.take(kept)).dictionary_encode()
        forms = pa.array(self.forms, pa.string()).take(used.dictionary)
        return Sentences(forms, used.indices.to_numpy(), self.opens.take(kept)), np.searchsorted(kept, places)


@dataclass(frozen=True)
class Vocabulary:
    """The tags that training saw with each common word."""

    words: Keys  # sorted
    tags: Keys  # a bit a tag
    certain: Ints  # the tag that the word always has, or -1
    is_verb: Mask  # often a finite verb or a form of be or have

    def find(self, words: Keys) -> tuple[Ints, Mask]:
        place = np.searchsorted(self.words, words).clip(max=len(self.words) - 1)
        return place, self.words[place] == words


def normal_words(forms: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_lower(forms), "[0-9]+", "0")


def hashes(strings: pa.Array) -> Keys:
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(strings) + 1, strings.offset * 4)
    lengths = np.diff(bounds).clip(max=_LONGEST_HASHED)
    within = ranges(np.zeros_like(lengths), lengths)
    terms = np.frombuffer(data, np.uint8).take(within + np.repeat(bounds[:-1], lengths)) * _POWERS.take(within)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms)])
    return np.asarray(np.diff(sums[np.cumsum(lengths)], prepend=np.uint64(0)))


class Described:
    """A text's forms with their attributes, and one more form for the edge of a sentence."""

    def __init__(self, text: Sentences, vocabulary: Vocabulary, places: Ints | None = None) -> None:
        """With `places`, only the features of those tokens are right."""
        self.text = text
        forms = pa.concat_arrays([pa.array(text.forms, pa.string()), pa.array([_EDGE])])
        is_near = np.full(len(forms), places is None)
        if places is not None:
            is_near[text.form.take(places[:, None] + np.arange(-_REACH, _REACH + 1), mode="clip")] = True
        words = normal_words(forms)
        word = hashes(words)
        place, is_known = vocabulary.find(word)
        is_near[-1] = True
        self.attributes = {"word": word}
        for name, values in _attributes(forms.filter(is_near), words.filter(is_near)).items():
            self.attributes[name] = np.zeros(len(forms), np.uint64)
            self.attributes[name][is_near] = values
        # Words that are too rare to have tags of their own are grouped by their ending.
        self.attributes["tags"] = np.where(is_known, vocabulary.tags[place], self.attributes["end2"])
        self.certain = np.where(is_known, vocabulary.certain[place], -1)
        self._sentence = np.cumsum(text.opens, dtype=np.int32)
        is_verb = (is_known & vocabulary.is_verb[place]).take(text.form)
        self._verbs = np.concatenate([[-1], np.flatnonzero(is_verb), [len(text.form)]])
        self._verbs_before = np.concatenate([[0], np.cumsum(is_verb, dtype=np.int32)])

    def own_features(self, forms: Ints) -> Iterator[Keys]:
        return self._features(OWN_TEMPLATES, 1, {0: forms})

    def context_features(self, places: Ints) -> Iterator[Keys]:
        around: dict[int | str, Ints] = {offset: places + offset for offset in range(-_REACH, _REACH + 1)}
        around[VERB_BEFORE] = self._verbs[self._verbs_before[places]]
        around[VERB_AFTER] = self._verbs[self._verbs_before[places + 1] + 1]
        sentence, form = self._sentence.take(places), self.text.form
        for name, other in around.items():
            inside = (self._sentence.take(other, mode="clip") == sentence) & (other >= 0) & (other < len(form))
            around[name] = np.where(inside, form.take(other, mode="clip"), np.intp(len(self.text.forms)))
        return self._features(CONTEXT_TEMPLATES, 1 + len(OWN_TEMPLATES), around)

    def _features(self, templates: tuple[Template, ...], first: int, forms: dict[int | str, Ints]) -> Iterator[Keys]:
        needed = {pair for template in templates for pair in template}
        values = {(name, place): self.attributes[name].take(forms[place]) for name, place in needed}
        for number, template in enumerate(templates, first):
            feature = np.full(len(forms[0]), number, np.uint64)
            for step, pair in enumerate(template):
                if step:
                    feature ^= feature >> np.uint64(29)
                feature += values[pair]
                feature *= np.uint64(BASE)
            yield feature ^ feature >> np.uint64(29)


def _attributes(shape: pa.Array, word: pa.Array) -> dict[str, Keys]:
    for pattern, symbol in _SHAPES:
        shape = pc.replace_substring_regex(shape, pattern, symbol)
    strings = {
        "shape": pc.utf8_slice_codeunits(shape, 0, 8),
        "tail": pc.replace_substring_regex(word, "^.+[-/]", ""),
        **{f"end{length}": pc.utf8_slice_codeunits(word, -length) for length in range(1, 6)},
        **{f"start{length}": pc.utf8_slice_codeunits(word, 0, length) for length in (1, 3)},
    }
    return dict(zip(strings, hashes(pa.concat_arrays(list(strings.values()))).reshape(len(strings), -1), strict=True))
