import importlib.util
import re
import shutil
from pathlib import Path

from components import need

from medsense.queries import kept


def test_a_warm_annotator_decides_as_the_run_did(demo, monkeypatch):
    demo.db.warm_up()
    monkeypatch.delattr(kept, "decide_new")
    for doc_id in ("2", "5", "19", "21", "2"):
        stored = demo.db.document(doc_id)
        found = demo.db.annotate(stored.text, lang=stored.lang, subdomain=stored.subdomain)
        assert found == stored.mentions
    assert [each.concept_id for each in demo.db.annotate("A cold.", min_confidence=1)] == [None]
    assert demo.db.annotate("A cold.")[0].concept_id is not None


def test_the_documented_examples_run(demo, tmp_path, monkeypatch, capsys):
    need(importlib.util.find_spec("spacy"), "spaCy")
    shutil.copytree(demo.db.path, tmp_path / "medsense.db")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall("```python\n(.*?)```", (Path(__file__).parents[1] / "docs/python.md").read_text(), re.S):
        exec(example, names)
    output = capsys.readouterr().out
    assert "[Krebs]" in output and "fever fever fever 1.0 True" in output
    assert "2" in names["ranked"]["doc_id"]
    docs = list(names["nlp"].pipe(["", "😀 A cough."]))
    spans = [[(span.text, span._.kb_ents) for span in doc.spans["medsense"]] for doc in docs]
    assert spans == [[], [("cough", [("cough", 1.0)])]]
