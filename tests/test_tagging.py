import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from medsense import MedsenseError
from medsense.queries.tagging.agreement import agreement
from medsense.schema import store

TERMS = ("ill|cold|en|A viral illness.", "ill|coryza|en", "chill|cold|en|Low temperature.", "pa|cell|en", "pb|cell|en")
TEXTS = (
    {"text": "One. Two. A cold with coryza. Four. Five.", "subdomain": "a"},
    {"text": "Two colds in a cell.", "subdomain": "a"},
    {"text": "The cold of low temperature in a cell, a cell and a cell.", "subdomain": "b"},
)


@pytest.fixture
def drawn(work):
    work.db.ingest(work.terms(*TERMS), work.documents(*TEXTS))
    work.db.wsd(method="related")
    work.db.tagging.draw("cold")
    by_text = sorted(work.db.tagging.sheet("cold", "x").items, key=lambda item: item.left)
    work.first, work.third, work.second = (item.item for item in by_text)
    return work


def gold(work):
    return work.rows("SELECT doc_id, concept_id FROM gold ORDER BY ALL")


def test_choosing_and_drawing(work):
    texts = [{"text": "A cold.", "subdomain": "a"}] * 3 + [{"text": "A cell, a cell.", "subdomain": s} for s in "ab"]
    work.db.ingest(work.terms(*TERMS), work.documents(*texts))
    work.db.wsd(method="related")
    assert [(each.term, each.mentions) for each in work.db.tagging.terms()] == [("cell", 4), ("cold", 3)]
    relevant = json.loads(work.cli("tag", "terms", "--by", "relevance", "--format", "json").stdout)
    assert [(row["term"], row["relevance"]) for row in relevant] == [("cold", 0.76), ("cell", 0)]
    for term, size, items in (("cell", 2, 2), ("cell", 2, 2), ("Cell", 3, 3), ("cell", 9, 4)):
        assert work.cli("tag", "draw", term, "--size", size, "--seed", size).exit_code == 0
        assert [each.items for each in work.db.tagging.samples()] == [items]
    with pytest.raises(MedsenseError, match="'zebra' is no ambiguous term"):
        work.db.tagging.draw("cold", "zebra")
    assert len(work.db.tagging.samples()) == 1


def test_annotators_see_context_and_senses_but_not_each_other(drawn):
    tagging = drawn.db.tagging
    tagging.judge(drawn.first, "Anna ", ["ill"])
    [item] = (item for item in tagging.sheet("cold", "anna").items if item.labels)
    assert [item.left[-reach:] for reach in item.before] == ["A ", "Two. A ", "One. Two. A "]
    assert item.right[: item.after[1]] == " with coryza. Four."
    sheet = tagging.sheet("cold", "bo")
    assert [(item.labels, item.judgements) for item in sheet.items] == [(None, {})] * 3
    assert (sheet.options["ill"].definition, sheet.options["ill"].variants) == ("A viral illness.", ["cold", "coryza"])
    with pytest.raises(MedsenseError, match="not among"):
        tagging.judge(drawn.first, "bo", ["pa"])


def test_arbitration_makes_gold_for_eval(drawn):
    tagging = drawn.db.tagging
    for annotator, second in (("anna", ["ill"]), ("bo", ["chill", "ill"])):
        for item, labels in ((drawn.first, ["ill"]), (drawn.second, second), (drawn.third, [])):
            tagging.judge(item, annotator, labels)
    assert gold(drawn) == [("1", "ill")]
    [disputed] = tagging.disagreements("cold").items
    assert disputed.judgements == {"anna": ["ill"], "bo": ["chill", "ill"]}
    [row] = json.loads(drawn.cli("tag", "agreement", "--format", "json").stdout)
    assert (row["all_agree"], row["kappa"], row["unsettled"]) == (66.7, 0.455, 1)
    tagging.rule(disputed.item, "cy", ["chill"])
    assert gold(drawn) == [("1", "ill"), ("2", "chill")]
    [result] = drawn.db.evaluate()
    assert (result.name, result.overall.gold) == ("judgements", 2)
    tagging.rule(disputed.item, "cy", None)
    assert tagging.samples()[0].unsettled == 1


def test_judgements_are_saved_during_a_write_and_outlast_their_documents(drawn):
    with store.write(drawn.db.path), ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: drawn.db.tagging.judge(drawn.first, name, ["ill"]), "abcdefgh"))
    drawn.db.remove("docs")
    assert (gold(drawn), drawn.column("SELECT is_current FROM judgements")) == ([], [False] * 8)
    drawn.db.ingest(drawn.documents("One. Two. A cold winter came."))
    assert gold(drawn) == []
    drawn.db.ingest(drawn.documents(*TEXTS))
    assert gold(drawn) == [("1", "ill")]
    assert len(drawn.db.tagging.sheet("cold", "a").items) == 3


def test_kappa():
    # Pairs agree on 1, 1/3, 1 and 1/3 of each item; the labels' shares are a half each.
    items = [[["a"]] * 3, [["a"], ["a"], ["b"]], [["b"]] * 3, [["a"], ["b"], ["b"]]]
    assert agreement(items) == (50.0, 66.7, 0.333)
    assert agreement([[["a"], ["a"]]]) == (100.0, 100.0, None)


def test_the_same_steps_label_compounds(work):
    work.db.ingest(work.documents("Insulin treatment caused weight loss."))
    work.db.compounds()
    assert work.cli("tag", "draw", "--compounds").exit_code == 0
    sheet = work.db.tagging.sheet("compounds", "anna", task="compound")
    items = {item.verb: item for item in sheet.items}
    assert {verb: item.match for verb, item in items.items()} == {"treat": "Insulin treatment", "lose": "weight loss"}
    assert "object" in sheet.options["OBJ"].definition
    with pytest.raises(MedsenseError, match="one class"):
        work.db.tagging.judge(items["lose"].item, "anna", ["OBJ", "SUBJ"])
    work.db.tagging.judge(items["lose"].item, "anna", ["OBJ"])
    assert (work.rows("SELECT text, relation FROM judged_compounds"), gold(work)) == ([("weight loss", "OBJ")], [])
