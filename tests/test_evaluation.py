import json

import pytest
from samples import arff, descriptor, mesh

from medsense import MedsenseError


def test_lexical_sample(work):
    texts = [("ice", 1), ("ice", 1), ("ice", 2), ("cough", 2), ("nothing", 2)]
    instances = [(n, f"{word} and <e>cold</e>", sense) for n, (word, sense) in enumerate(texts)]
    work.file("set/cold_pmids_tagged.arff", arff(["A", "B"], *instances))
    background = work.documents(
        {"id": "x", "text": "", "headings": "A; I"}, {"id": "y", "text": "", "headings": "B; C"}
    )
    work.db.ingest(work.folder / "set", work.terms("A|chill", "B|coryza", "I|ice", "C|cough"), background)
    work.db.wsd(method="related", window="document")
    [result] = work.db.evaluate()
    score = result.overall
    assert (score.precision, score.recall, score.coverage) == (3 / 4, 3 / 5, 4 / 5)
    assert (score.random, score.most_frequent) == (1 / 2, 3 / 5)
    assert result.intervals["recall"][0] < score.recall < result.intervals["recall"][1]
    assert [(error.doc_id, error.error) for error in result.errors] == [("2", "wrong"), ("4", "missed")]
    rows = json.loads(work.cli("eval", "--per-term", "--format", "json").stdout)
    assert [(row["set"], row["term"], row["recall"]) for row in rows] == [("set", "(all)", 0.6), ("set", "cold", 0.6)]


def test_pubtator_is_scored_on_its_kinds_and_on_known_concepts(work):
    kinds = {"Fever": "C23", "Cough": "C08", "Rash": "C17", "Rats": "B01"}
    records = [descriptor(f"D00000{n}", tree, name) for n, (name, tree) in enumerate(kinds.items())]
    gold = [(0, 5, "D000000|D000009"), (20, 23, "D000002"), (25, 28, "OMIM:1")]
    text = "Fever, cough, rats, red, odd"
    lines = [f"1|t|{text}", *(f"1\t{s}\t{e}\t{text[s:e]}\tDisease\t{ids}" for s, e, ids in gold)]
    work.db.ingest(work.file("d.xml", mesh(*records)), work.file("g.pubtator", "\n".join(lines)))
    with pytest.raises(MedsenseError, match="cli wsd"):
        work.db.evaluate()
    work.db.wsd()
    [result] = work.db.evaluate()
    assert (result.overall.gold, result.overall.decided, result.overall.f1) == (2, 2, 0.5)
    assert [(error.start_char, error.error) for error in result.errors] == [(7, "spurious"), (20, "missed")]
