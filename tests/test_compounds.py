import csv
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.stats import chi2_contingency

from medsense.schema.errors import MedsenseError
from medsense.wsd.compounds import scoring
from medsense.wsd.compounds.classes import CLASSES
from medsense.wsd.compounds.labels import GOLD

TEXTS = [
    "😀 We measured weight loss and rapid cell proliferation. Insulin treatment failed.",
    "The proportional hazards survival analysis was repeated, and the cell membrane was stained.",
    "The drug sparged the plasma. We studied plasma sparging, protein glorpment and liver zorbification.",
    {"text": "Die Patienten erhielten Insulin Injektionen.", "lang": "de"},
]
NOMLEX = """; a comment (
(NOM :ORTH "glorpment2" :PLURAL-FREQ "1:2; (rare" :VERB "glorpen"
     :VERB-SUBC ((NOM-NP :OBJECT ((PP :PVAL ("of"))))))
(NOMLIKE :ORTH "membrane" :VERB "cover")
"""
LRNOM = "E9000001|glorpment|noun|E9000002|glorpize|verb|\nE9000003|membrane|noun|E9000004|membranous|adj|\n"
FOUND = "SELECT modifier || ' ' || head, verb || ' ' || affix FROM compounds"


def labels(work, name="labels.csv"):
    """The head decides the class, except that drugs make it NA."""
    heads = {"loss": "FOR", "proliferation": "INTO", "treatment": "SUBJ"}
    rows = [f"{noun},{head},{label}" for head, label in heads.items() for noun in ("weight", "cell", "insulin", "bone")]
    return work.file(name, "\n".join(["Modifier,Head,Label", *rows, "drug,cost,na", "drug,price,NA", "drug,use,"]))


def relations(work):
    return dict(work.rows("SELECT head, relation FROM compounds WHERE doc_id = '1'"))


@pytest.fixture(scope="module")
def found(new_workspace):
    """Tests must not change it."""
    work = new_workspace()
    work.db.ingest(work.documents(*TEXTS))
    work.result = work.cli("compounds", "--format", "csv")
    return work


def test_it_works_with_nothing_but_documents(found):
    assert relations(found) == {"loss": "OBJ", "proliferation": "SUBJ", "treatment": "WITH"}
    assert "insulin treatment" in found.result.stdout
    assert all(0 < value <= 1 for value in found.column("SELECT confidence FROM compounds"))
    query = "SELECT text[start_char + 1 : end_char] FROM compounds JOIN documents USING (doc_id) WHERE doc_id = '1'"
    assert sorted(found.column(query)) == ["Insulin treatment", "cell proliferation", "weight loss"]


def test_rules_are_checked_against_the_corpus(found):
    assert dict(found.rows(FOUND)) == {
        "weight loss": "lose other",
        "cell proliferation": "proliferate -ion",
        "insulin treatment": "treat -ment",
        "plasma sparging": "sparge -ing",
        "liver zorbification": "zorbify -ation",
    }


def test_compounds_of_any_length_are_found(found):
    query = "SELECT text, nouns, verb FROM noun_compounds WHERE doc_id IN ('2', '4') ORDER BY start_char"
    assert found.rows(query) == [("proportional hazards survival analysis", 3, "analyze"), ("cell membrane", 2, None)]


@pytest.mark.parametrize(("name", "text", "verb"), [("nomlex.txt", NOMLEX, "glorpen"), ("LRNOM", LRNOM, "glorpize")])
def test_a_lexicon_gives_verbs(work, name, text, verb):
    work.db.ingest(work.documents(*TEXTS), work.file(name, text))
    work.db.compounds()
    stems = dict(work.rows(FOUND))
    assert stems["protein glorpment"] == f"{verb} -ment"
    assert "cell membrane" not in stems


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("nomlex.txt", NOMLEX.replace('"of"))', '"of")'), "line 2: the entry lacks a closing"),
        ("nomlex.txt", NOMLEX + ")", "line 5: expected an entry's opening"),
        ("LRNOM", LRNOM + "E9000005|half|noun|\n", "line 3: expected 6 fields"),
    ],
)
def test_a_broken_lexicon_is_refused(work, name, text, message):
    with pytest.raises(MedsenseError, match=message):
        work.db.ingest(work.file(name, text))


def test_a_text_without_nominalisations(work):
    work.db.ingest(work.documents("It rained."))
    assert work.db.compounds().compounds == 0
    work.db.ingest(work.documents("The cell membrane is thin.", name="more"))
    report = work.db.compounds(learner="tree")
    assert (report.compounds, report.classes) == (1, [])


def test_changes_leave_nothing_stale(work):
    work.db.ingest(work.documents(TEXTS[0]), work.documents("We saw tumor growth.", name="other"))
    work.db.compounds()
    work.db.remove("other")
    stored = (pq.read_table(path)["modifier"].to_pylist() for path in work.db.path.glob("data/compounds/*"))
    assert sorted(word for words in stored for word in words) == ["cell", "insulin", "weight"]
    assert "cli compounds" in work.cli("info").stdout
    work.db.compounds()
    assert "cli compounds" not in work.cli("info").stdout
    work.db.ingest(work.file("LRNOM", LRNOM))
    assert relations(work) == {}


@pytest.mark.parametrize("options", [[], ["--from-scratch"], ["--learner", "tree"]])
def test_own_labels_train_a_model_that_can_be_saved(work, options):
    work.db.ingest(work.documents(TEXTS[0]))
    model, taught = work.folder / "model.parquet", {"loss": "FOR", "proliferation": "INTO", "treatment": "SUBJ"}
    result = work.cli("compounds", "--labels", labels(work), "--save-model", model, *options)
    assert "left out 1 rows" in result.stderr
    assert relations(work) == taught
    work.db.compounds(model=model)
    assert relations(work) == taught


def test_labels_by_place_and_their_faults(work):
    work.db.ingest(work.documents(TEXTS[0]))
    header = "doc_id\tstart_char\tend_char\trelation\n1\t14\t25\tON\n"
    assert work.db.compounds(labels=work.file("a.tsv", header), from_scratch=True).with_context == 1
    assert set(relations(work).values()) == {"ON"}
    for row, message in [
        ("1\t14\t24\tON", "found no one"),
        ("1\t14\t25\tOBJJ", "'OBJJ' is no"),
        ("1\tx\t2\tON", "an offset"),
    ]:
        with pytest.raises(MedsenseError, match=f"b.tsv, line 3: {message}"):
            work.db.compounds(labels=work.file("b.tsv", header + row))
    assert set(relations(work).values()) == {"ON"}


def test_judged_labels_reach_training_and_evaluation(work):
    work.db.ingest(work.documents(TEXTS[0]))
    work.db.compounds()
    work.db.tagging.draw_compounds()
    for item in work.db.tagging.sheet("compounds", "anna", task="compound").items:
        work.db.tagging.judge(item.item, "anna", ["AGAINST"])
    assert work.db.compounds(judged=True).with_context == 3
    assert set(relations(work).values()) == {"AGAINST"}
    assert {(r["set"], r["items"]) for r in work.db.evaluate_compounds(judged=True).accuracy()} == {("judged", 3)}


def test_bad_options_and_models_are_refused(found, tmp_path):
    for options in (["--learner", "forest"], ["--parser", "cass"], ["--from-scratch"]):
        assert found.cli("compounds", *options).exit_code == 2
    loop = pa.table({"feature": ["affix conv"], "threshold": [0.5], "low": [0], "high": [0], "OBJ": [1.0]})
    pq.write_table(loop, tmp_path / "loop.parquet")
    for model in (tmp_path / "loop.parquet", labels(found)):
        assert "is not a model" in found.cli("compounds", "--model", model).stderr
    assert "exists" in found.cli("compounds", "--save-model", tmp_path / "loop.parquet").stderr
    assert "No compound has" in found.cli("compounds", "--judged").stderr


def test_the_experiment(found, tmp_path):
    experiment = found.db.evaluate_compounds(labels(found), folds=4, arff=tmp_path / "arff")
    accuracy = {(r["task"], r["folds"], r["learner"], r["features"]): r["accuracy"] for r in experiment.accuracy()}
    assert accuracy["OA", "random", "tree", "F,A lemma L0R0"] == accuracy["OA", "random", "linear", "all"] == 1
    assert accuracy["OA", "random", "majority", ""] == 0.3333
    # No other head has the class of a held-out one, so any right answer would be a leak.
    assert accuracy["OA", "heads", "linear", "all"] == 0
    assert {r["items"] for r in experiment.accuracy()} == {14, 12}
    linear = {"task": "OA", "folds": "random", "learner": "linear"}.items()
    assert {r["label"]: r["f1"] for r in experiment.classes() if linear <= r.items()} == {
        "FOR": 1,
        "INTO": 1,
        "SUBJ": 1,
    }
    [test] = [r for r in experiment.tests() if linear <= r.items() and r["against"] == "majority"]
    assert test["chi_square"] == 12
    arff = (tmp_path / "arff" / "2-labels-OA-chunker.arff").read_text()
    assert '@attribute "class" {"FOR","INTO","SUBJ"}' in arff
    assert len(arff.split("@data\n")[1].splitlines()) == 12


def test_sentences_give_context_and_other_schemes_are_read(found):
    rows = [
        f"T cell\tactivation\t{role}\tIt {verb} T cell activation."
        for role, verb in [("Theme", "blocked"), ("Cause", "followed")] * 4
    ]
    events = found.file("events.tsv", "\n".join(["modifier\thead\trole\tsentence", *rows, "a\tb\tSite\t"]))
    result = found.cli("eval", "compounds", events, "--folds", 2, "--format", "csv")
    accuracy = {row["features"]: float(row["accuracy"]) for row in csv.DictReader(result.stdout.splitlines())}
    assert (accuracy["F,A lemma L0R0"], accuracy["F,A lemma L2R0"]) == (0.5, 1)
    assert "serves `cli eval compounds` only" in found.cli("compounds", "--labels", events).stderr


def test_chi_square_agrees_with_scipy():
    first, second = np.arange(50) < 40, np.arange(50) < 29
    expected = chi2_contingency([[40, 10], [29, 21]], correction=False)
    assert scoring.chi_square(first, second) == pytest.approx((expected.statistic, expected.pvalue))


def test_the_packaged_models_never_saw_a_gold_document():
    paths = GOLD, Path(__file__).parents[1] / "training" / "compounds.tsv"
    gold, training = (list(csv.DictReader(path.read_text().splitlines(), delimiter="\t")) for path in paths)
    assert len({(row["pmid"], row["start_char"]) for row in gold}) == 1000
    assert {row["label"] for row in gold + training} == set(CLASSES)
    assert not {row["pmid"] for row in gold} & {row["pmid"] for row in training}
