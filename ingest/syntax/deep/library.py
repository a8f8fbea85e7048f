"""The Link Grammar library through ctypes. Run as a script, it answers requests until its input ends.

It imports only the standard library, so that a new process is ready at once after a crash.
"""

import ctypes
import marshal
import os
import signal
import sys
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from ctypes import c_char_p, c_float, c_int, c_void_p
from itertools import accumulate, count, repeat
from typing import Any, BinaryIO

# Left word, right word, label. Words count from 0; the walls are -1 and the number of words.
Link = tuple[int, int, str]
# The number of words skipped, the distinct links, and each linkage as its cost and its links' indices;
# then the CPU seconds used.
Answer = tuple[int, list[Link], list[tuple[float, list[int]]], float]

MAX_BYTES = 1 << 30
_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "linkgrammar_get_configuration": (c_char_p,),
    "dictionary_create_lang": (c_void_p, c_char_p),
    "parse_options_create": (c_void_p,),
    "parse_options_set_disjunct_cost": (None, c_void_p, c_float),
    **{
        f"parse_options_set_{name}": (None, c_void_p, c_int)
        for name in ("verbosity", "spell_guess", "linkage_limit", "min_null_count", "max_null_count", "short_length")
    },
    "sentence_create": (c_void_p, c_char_p, c_void_p),
    "sentence_parse": (c_int, c_void_p, c_void_p),
    "sentence_null_count": (c_int, c_void_p),
    "sentence_delete": (None, c_void_p),
    "linkage_create": (c_void_p, c_int, c_void_p, c_void_p),
    "linkage_disjunct_cost": (c_float, c_void_p),
    "linkage_get_num_words": (c_int, c_void_p),
    "linkage_get_word_byte_start": (c_int, c_void_p, c_int),
    "linkage_get_num_links": (c_int, c_void_p),
    # These take a linkage and an int, and are called thousands of times a sentence. Unchecked, they are faster.
    "linkage_get_link_lword": (c_int,),
    "linkage_get_link_rword": (c_int,),
    "linkage_get_link_label": (c_char_p,),
}


def load(name: str) -> ctypes.CDLL:
    library = ctypes.PyDLL(name)  # keeps the GIL, which makes the many small calls cheaper
    for function, (result, *arguments) in _SIGNATURES.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments or None
    return library


class Grammar:
    """The library with one dictionary."""

    def __init__(self, library: ctypes.CDLL, folder: str) -> None:
        self.library = library
        self.options = library.parse_options_create()
        library.parse_options_set_verbosity(self.options, 0)
        library.parse_options_set_spell_guess(self.options, 0)
        self.dictionary = library.dictionary_create_lang(folder.encode(errors="surrogateescape"))

    def parse(self, words: list[str], options: dict[str, float], keep: int) -> Answer:
        """The `keep` cheapest linkages."""
        library, began = self.library, time.process_time()
        for name, value in options.items():
            getattr(library, f"parse_options_set_{name}")(self.options, value)
        encoded = [word.encode() for word in words]
        starts = list(accumulate((len(word) + 1 for word in encoded), initial=0))
        sentence = library.sentence_create(b" ".join(encoded), self.dictionary)
        numbers: defaultdict[tuple[int, int, bytes], int] = defaultdict(count().__next__)
        linkages = []
        for index in range(min(library.sentence_parse(sentence, self.options), keep)):
            linkage = library.linkage_create(index, sentence, self.options)
            links = list(map(numbers.__getitem__, self._links(linkage, starts)))
            linkages.append((library.linkage_disjunct_cost(linkage), links))
        skipped = library.sentence_null_count(sentence)
        library.sentence_delete(sentence)
        distinct = [(left - 1, right - 1, label.decode()) for left, right, label in numbers]
        return skipped, distinct, linkages, time.process_time() - began

    def _links(self, linkage: int, starts: list[int]) -> Iterable[tuple[int, int, bytes]]:
        library = self.library
        parts = (library.linkage_get_link_lword, library.linkage_get_link_rword, library.linkage_get_link_label)
        places = range(library.linkage_get_num_links(linkage))
        pointer = ctypes.byref(ctypes.c_char.from_address(linkage))
        links = zip(*(map(part, repeat(pointer), places) for part in parts), strict=True)
        words = library.linkage_get_num_words(linkage)
        if words == len(starts) + 1:
            return links
        # The library has split some of the words.
        inner = (library.linkage_get_word_byte_start(linkage, word) for word in range(1, words - 1))
        given = [0, *(bisect_right(starts, start) for start in inner), len(starts)]
        return [(given[left], given[right], label) for left, right, label in links if given[left] != given[right]]


def serve(name: str, folder: str) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # the library prints notes of its own
    grammar = Grammar(load(name), folder)
    _send(answers, bool(grammar.dictionary))
    while True:
        try:
            words, options, keep, seconds = marshal.load(sys.stdin.buffer)
        except EOFError:
            return
        # The signal ends this process. It counts CPU time, so a busy machine gives the same results.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        answer = grammar.parse(words, options, keep)
        signal.setitimer(signal.ITIMER_PROF, 0)
        _send(answers, answer)


def _send(pipe: BinaryIO, answer: Answer | bool) -> None:
    data = marshal.dumps(answer)
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


if __name__ == "__main__":
    serve(*sys.argv[1:])
