import json
import re
import signal
from contextlib import closing
from pathlib import Path

import pytest
from components import need
from hypothesis import given, settings
from hypothesis import strategies as st

from medsense.ingest.syntax.deep import DeepParser, process
from medsense.ingest.syntax.deep.dictionary import by_word, read_entries
from medsense.ingest.syntax.parser import Batch, Unavailable
from medsense.ingest.syntax.units import as_documents, tag_texts

MANUAL = (Path(__file__).parents[1] / "docs" / "logical-forms.md").read_text(encoding="utf-8")
SHORT = "Aspirin inhibits the enzyme."


@pytest.fixture(scope="module")
def installed():
    try:
        process.installation()
    except Unavailable as reason:
        need(False, reason)


needs_library = pytest.mark.usefixtures("installed")


def parse(*texts, timeout=2):
    tables = DeepParser(timeout).parse(Batch("en", as_documents(texts, "en"), tag_texts(texts)))
    return {name: table.to_pylist() for name, table in tables.items()}


def outcomes(*texts, **options):
    return [row["outcome"] for row in parse(*texts, **options)["logical_forms"]]


def roles(text):
    """Such as `SUBJ reduce drug`, after `not` and the modality if there are any."""
    tables = parse(text)
    assert [row["outcome"] for row in tables["logical_forms"]] == ["complete"]
    parts = (
        (row["negated"] and "not", row["modality"], row["role"], row["predicate"], row["argument"])
        for row in tables["predicate_arguments"]
    )
    return {" ".join(filter(None, each)) for each in parts}


@needs_library
def test_the_manuals_forms():
    texts, forms = zip(*re.findall(r"^\| ([A-Z][^|]*\.) \| `(.*)` \|$", MANUAL, re.MULTILINE), strict=True)
    assert [row["form"] for row in parse(*texts)["logical_forms"]] == list(forms)
    assert forms[0] == forms[1], "a passive has the form of its active"


@needs_library
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # The paper's examples 15 and 16.
        (
            "We studied the value of transcutaneous carbon dioxide monitoring during transport.",
            "OBJ study value; OF value monitoring; MOD monitoring transcutaneous",
        ),
        ("Control tissues displayed a peak response of 5.0+/-0.4 grams tension.", "NUM tension 5.0+/-0.4 grams"),
        ("Zorbafenib blorfulates the glimmerous receptors.", "SUBJ blorfulate zorbafenib; OBJ blorfulate receptor"),
        ("The protein binds and activates the receptor.", "OBJ bind receptor; SUBJ activate protein"),
        ("The drug that we tested has been shown to lower pain.", "OBJ test drug; SUBJ test we; SUBJ lower drug"),
        ("We persuaded the patients to take aspirin.", "SUBJ take patient; COMP persuade take"),
        ("Patients whose tumours express HER2 respond well.", "POSS tumour patient; SUBJ respond patient"),
        ("The cells in which we found the virus are killed.", "IN find cell; OBJ kill cell"),
        ("Rats treated with insulin survived.", "OBJ treat rat; WITH treat insulin; SUBJ survive rat"),
        ("Weight was reduced by 20%.", "BY reduce 20%"),
        ("They carried out the test because of pain.", "OBJ carry out test"),
        ("Does aspirin prevent stroke?", "whether SUBJ prevent aspirin"),
        ("[Treatment of acute asthma].", "OF treatment asthma"),
        ("The drug doesn't prevent stroke.", "not SUBJ prevent drug"),
        ("The drug cannot prevent stroke.", "not can OBJ prevent stroke"),
        ("No drug prevents stroke.", "not OBJ prevent stroke"),
        ("The drug we tested prevents stroke.", "OBJ test drug; SUBJ prevent drug"),
        ("NO production requires arginine.", "SUBJ require production"),
        ("Aspirin failed to prevent stroke.", "SUBJ fail aspirin; not SUBJ prevent aspirin"),
        ("Aspirin did not fail to prevent stroke.", "SUBJ prevent aspirin"),
        ("There is no evidence that garlic prevents stroke.", "not SUBJ prevent garlic"),
        ("Aspirin, but not placebo, prevents stroke.", "SUBJ prevent aspirin; not SUBJ prevent placebo"),
        ("Neither aspirin nor placebo prevents stroke.", "not SUBJ prevent aspirin; not SUBJ prevent placebo"),
        ("It did not increase heart rate but reduced blood pressure.", "not OBJ increase rate; OBJ reduce pressure"),
        ("We found a diet that lowered body mass and increased bone density.", "OBJ increase density"),
        ("Aspirin not only relieves pain but also prevents stroke.", "OBJ relieve pain; OBJ prevent stroke"),
        ("Growth was not induced or inhibited by the drug.", "not SUBJ induce drug; not OBJ inhibit growth"),
        ("The drug relieves pain without causing sedation.", "OBJ relieve pain; not SUBJ cause drug"),
        ("We examined whether exercise prevents stroke.", "whether SUBJ prevent exercise"),
        ("Exercise appears to prevent stroke.", "appear SUBJ prevent exercise"),
    ],
)
def test_roles(text, expected):
    assert set(expected.split("; ")) <= roles(text)


@needs_library
def test_a_sentence_that_does_not_link_gets_a_partial_form():
    texts = (
        "Aspirin of inhibits the enzyme the.",
        "The of the and of the the by in the the of renal failure the.",
        "The " + "renal failure and " * 60 + "death.",
    )
    rows = parse(*texts)["logical_forms"]
    assert [row["outcome"] for row in rows] == ["skipped", "failed", "too long"]
    assert "inhibit(e1)" in rows[0]["form"] and "enzyme(" in rows[0]["form"]
    assert all(re.search(r"failure(\(x\d\)) & renal\1", row["form"]) for row in rows[1:])


@needs_library
def test_brackets_are_quoted_in_the_form():
    [row] = parse('Rats (n = 12, "old") died.')["logical_forms"]
    assert row["form"] == r'die(e1) & subj(e1, x1) & rat(x1) & aside(x1, "(n = 12, \"old\")")'


@needs_library
def test_running_out_of_time_costs_one_sentence():
    slow = "We found " + "increased levels, reduced counts, and changes " * 18 + "in rats."
    assert outcomes(SHORT, slow, SHORT, timeout=0.05) == ["complete", "stopped", "complete"]


@needs_library
@pytest.mark.parametrize("fault", [signal.SIGSEGV, signal.SIGSTOP])
def test_a_crash_or_a_hang_costs_one_request(fault):
    request = ["it", "works"], {}, 1
    with closing(process.ParserProcess()) as parser:
        first = parser.parse(*request, 1)
        parser._child.send_signal(fault)
        assert parser.parse(*request, 0.01) is None
        assert parser.parse(*request, 1)[:3] == first[:3]
    assert any(label.startswith("S") for *_, label in first[1])


WORDS = """the a no not and or but , ; : . ? ( ) [ ] " 's - of in by to that which whose is was been may did drug cells
reduced reduces reducing high more than as such due can't 5 mg % p<0.05 LEFT-WALL <NN> \\ \x00 é 病 neither nor"""


@needs_library
@settings(max_examples=5)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join), min_size=40))
def test_any_text_gets_a_form_for_each_sentence(texts):
    units = tag_texts([SHORT, *texts]).to_pylist()
    tables = parse(SHORT, *texts)
    places = [(row["doc"], row["sentence"]) for row in tables["logical_forms"]]
    assert places == sorted({(unit["doc"], unit["sentence"]) for unit in units})
    known = {(row["doc"], row["start_char"]) for row in tables["predicates"]}
    for row in tables["predicate_arguments"]:
        assert {(row["doc"], row["start_char"]), (row["doc"], row["predicate_start"])} <= known


@needs_library
def test_the_manuals_queries(work):
    documents = work.documents(
        "Atenolol reduced blood pressure in rats. Salt did not reduce blood pressure.",
        "Systolic blood pressure was lowered by exercise.",
        "Garlic failed to reduce blood pressure. Weight loss may reduce blood pressure.",
        "Nifedipine reduced pain.",
    )
    work.db.ingest(documents, work.terms("D1|Blood Pressure", "D2|Atenolol"))
    assert work.cli("parse", "--parser", "deep").exit_code == 0
    by_words, by_concept, with_compounds = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    assert [row[:4] for row in work.rows(by_words)] == [
        ("Atenolol", "reduce", "blood pressure", None),
        ("exercise", "lower", "Systolic blood pressure", None),
        ("Weight loss", "reduce", "blood pressure", "may"),
    ]
    work.db.compounds()
    assert ("reduce", "SUBJ", "Weight loss", "lose") in {row[:4] for row in work.rows(with_compounds)}
    work.db.wsd()
    assert {row[:2] for row in work.rows(by_concept)} == {
        ("Atenolol", "Atenolol"),
        ("exercise", None),
        ("Weight loss", None),
    }
    counts = "SELECT relation, argument FROM verb_arguments WHERE parser = 'deep' AND verb = 'lower' ORDER BY ALL"
    assert work.rows(counts) == [("OBJ", "pressure"), ("SUBJ", "exercise")]
    work.db.remove(documents)
    for view in ("logical_forms", "predicates", "predicate_arguments", "statements"):
        assert work.rows(f"FROM {view}") == []


@needs_library
def test_it_parses_chosen_documents_and_resumes(work, monkeypatch):
    work.db.ingest(work.documents(*(f"Drug {letter} works." for letter in "ABCD"), {"text": "Es wirkt.", "lang": "de"}))
    work.db.parse("deep", documents="SELECT 1 AS doc_id")
    assert work.rows("SELECT doc_id, parser, complete FROM logical_forms") == [("1", "deep", True)]

    real, calls = DeepParser.parse, iter((True, False))

    def interrupted(self, batch):
        if not next(calls):
            raise KeyboardInterrupt
        return real(self, batch)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(DeepParser, "batch_documents", 1)
        patch.setattr(DeepParser, "parse", interrupted)
        work.db.parse("deep")
    report = work.db.parse("deep")
    assert (report.parsed, report.already_parsed) == (2, 2)
    assert report.skipped == {"The deep parser reads only English.": {"de": 1}}
    assert sorted(work.column("SELECT doc_id FROM logical_forms")) == ["1", "2", "3", "4"]


@needs_library
def test_table_1(work):
    work.db.ingest(work.documents(SHORT, "The level rose to 166 +/- 77 mg/dl (p<0.05; ; of).", "The of the by the."))
    rows = json.loads(work.cli("eval", "deep", "--format", "json").stdout)
    assert [(row["version"], row["sentences"], row["complete"], row["f1"]) for row in rows[:3]] == [
        ("words only", 3, 1, None),
        ("tags", 3, 1, None),
        ("tags and packaging", 3, 2, None),
    ]
    # This tree has the wrong object, so the score must fall although the analysis is complete.
    tree = ["Aspirin NN 2 nsubj", "inhibits VBZ 0 root", "enzyme NN 2 dobj", "activity NN 3 dep", ". . 2 punct"]
    lines = ["{}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t_".format(place, *word.split()) for place, word in enumerate(tree, 1)]
    result = work.db.evaluate_deep(work.file("tree.conllu", "\n".join(lines)))[2]
    assert (result.complete, result.precision, result.recall) == (1, 0.5, 0.5)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["parse", "--parser", "deep"], 1, "apt install link-grammar"),
        (["eval", "deep"], 1, "apt install link-grammar"),
        (["parse", "--parser", "deep", "--timeout", "nan"], 2, "--timeout takes"),
        (["eval", "deep", "--sentences", "0"], 2, "--sentences takes"),
    ],
)
def test_messages(work, monkeypatch, arguments, code, message):
    monkeypatch.setenv(process.LIBRARY_VARIABLE, str(work.folder / "absent.so"))
    work.db.ingest(work.documents(SHORT))
    result = work.cli(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_reading_a_dictionary(work):
    work.file("en/words/nouns", "cat.n\ndog.n\n")
    path = work.file("en/4.0.dict", '#define x 1;\n% a: b;\n/en/words/nouns: A+ % note\n or B-;\n"%" ";.x" dog: <m>;')
    assert by_word(dict(read_entries(path))) == {
        "cat": {"n": "A+ or B-"},
        "dog": {"n": "A+ or B-", "": "<m>"},
        "%": {"": "<m>"},
        ";": {"x": "<m>"},
    }
