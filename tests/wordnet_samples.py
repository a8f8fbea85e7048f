"""Tiny wordnets in the real formats."""

PRINCETON_NOUNS = """\
  1 WordNet 3.0 Copyright 2006 by a test.
00000010 03 n 01 thing 0 002 ~ 00000020 n 0000 ~ 00000030 n 0000 | whatever there is
00000020 08 n 01 cell 0 001 @ 00000010 n 0000 | the living unit of an organism, with a membrane and a nucleus
00000030 06 n 02 cell 1 prison_cell 0 001 @ 00000010 n 0000 | a locked room where a guard keeps a prisoner
00000040 04 n 02 operation 0 surgery 0 001 + 00000012 v 0101 | cutting a patient open
00000050 08 n 01 blood_cell 0 001 @ 00000020 n 0000 | a unit that floats in blood
"""
PRINCETON_VERBS = """\
00000012 29 v 01 operate 0 001 + 00000040 n 0101 01 + 02 00 | perform surgery
00000022 35 v 01 take_out 0 000 01 + 08 00 | remove
"""
PRINCETON_ADJECTIVES = """\
00000010 00 a 01 cold 1 001 & 00000020 s 0000 | of low temperature
00000020 00 s 01 icy(p) 0 001 & 00000010 a 0000 | very cold
"""


def lmf(name, lang, *synsets):
    """Each synset is its id, its interlingual id, its hypernym's id or None, and its words."""
    entries = "".join(
        f'<LexicalEntry id="{name}-{own}-{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="{name}-{word}__1.08.0{own[-1]}.." synset="{name}-{own}"/></LexicalEntry>'
        for own, _, _, *words in synsets
        for n, word in enumerate(words)
    )
    rest = "".join(
        f'<Synset id="{name}-{own}" ili="{ili}" partOfSpeech="n"><Definition>about {words[0]}</Definition>'
        + (f'<SynsetRelation relType="hypernym" target="{name}-{parent}"/>' if parent else "")
        + "</Synset>"
        for own, ili, parent, *words in synsets
    )
    return f'<LexicalResource><Lexicon id="{name}" language="{lang}">{entries}{rest}</Lexicon></LexicalResource>'


def germanet(work, synsets, hyponyms=()):
    """`synsets` maps an id to its words; `hyponyms` are pairs of a synset and its hypernym."""
    units = {
        synset: "".join(
            f'<lexUnit id="l{synset}{word}"><orthForm>{word}</orthForm></lexUnit>' for word in words.split()
        )
        for synset, words in synsets.items()
    }
    content = "".join(f'<synset id="{s}" category="nomen" class="Tops">{u}</synset>' for s, u in units.items())
    links = "".join(f'<con_rel name="has_hypernym" from="{a}" to="{b}" dir="revert"/>' for a, b in hyponyms)
    if links:
        work.file("gn/gn_relations.xml", f"<relations>{links}</relations>")
    return work.file("gn/nomen.Tops.xml", f"<synsets>{content}</synsets>").parent


def princeton(work):
    for suffix, content in (("noun", PRINCETON_NOUNS), ("verb", PRINCETON_VERBS), ("adj", PRINCETON_ADJECTIVES)):
        work.file(f"dict/data.{suffix}", content)
    return work.folder / "dict"
