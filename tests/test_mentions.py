import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import descriptor, mesh

from medsense.ingest.syntax.units import as_documents
from medsense.ingest.text import matching
from medsense.ingest.text.analysis import analyse
from medsense.ingest.text.shard_analysis import lexicon_parts
from medsense.ingest.text.tokens import tokenize
from medsense.ingest.text.utf8 import distinct_strings
from medsense.schema import store

TERMS = """
    aspirin|aspirin; vessel|Gefäß|de; sjogren|Sjögren syndrome; blocker|beta blocker; crohn|Crohn's disease;
    tumor|tumor; kidney|kidney; stone|kidney stone; ckd|chronic kidney disease; insulin|insulin; vita|vitamin A;
    down|Down syndrome; was|WAS; als|ALS; lung-cancer|lung cancer; cancer-screening|cancer screening;
    screening|screening; spectrometry|mass spectrometry; sclerosis|multiple sclerosis; sclerosis|MS;
    mesothelioma|malignant mesothelioma; liver|liver; fever|fever; cough|cough; rash|rash; nausea|nausea;
    niere|Niere|de; herz|Herz|de; insuffizienz|chronische Niereninsuffizienz|de; fieber|Fieber|de; il2|IL2;
    breast|Neoplasms, Breast; ovary|ovarian cancer; failure|kidney failure; lead|lead; anemia|anemia; rat|rat|en;
    hypertension|hypertension; vhl|von Hippel-Lindau disease; no|NO; dystrophy|myotonic dystrophy; colon|colon cancer
"""

# A text, then each mention's text and concept. A leading - marks it as negated.
CASES = [
    ("α β aspirin, 🙂 Aspirin", "aspirin=aspirin, Aspirin=aspirin"),
    ("Große Gefäße und die Gefaesse", "Gefäße=vessel, Gefaesse=vessel"),
    *((f"{name} syndrome", f"{name} syndrome=sjogren") for name in ("Sjogren", "Sjoegren", "Sjo\u0308gren's")),
    *(
        (f"one {name}.", f"{name}=blocker")
        for name in ("beta-blocker", "β-blocker", "beta\u00a0blockers", "beta\nblocker", "betablocker")
    ),
    *((name, f"{name}=crohn") for name in ("Crohn’s disease", "Crohn disease", "CROHN'S DISEASE")),
    ("tumours and anaemia", "tumours=tumor, anaemia=anemia"),
    ("kidney stones in chronic kidney disease", "kidney stones=stone, chronic kidney disease=ckd"),
    ("insulin-induced", "insulin=insulin"),
    ("vitamin A in Down syndrome", "vitamin A=vita, Down syndrome=down"),
    ("It was fine. IT WAS FINE.", ""),
    ("A boy with WAS", "WAS=was"),
    ("Er gilt als ALS-Patient", "ALS=als"),
    ("lung cancer screening", "lung cancer=lung-cancer, screening=screening"),
    ("It spared the lung. Cancer was absent", ""),
    ("IL-2, IL2 and IL-22", "IL-2=il2, IL2=il2"),
    (
        "mass spectrometry (MS). MS showed peaks.",
        "mass spectrometry=spectrometry, MS=spectrometry, MS=spectrometry",
    ),
    ("MM (malignant mesothelioma)", "MM=mesothelioma, malignant mesothelioma=mesothelioma"),
    ("in the liver (Miller et al., 2001)", "liver=liver"),
    ("A membrane system (MS) was built. MS leaked.", ""),
    ("myotonic dystrophy (DM)", "myotonic dystrophy=dystrophy, DM=dystrophy"),
    ("von Hippel-Lindau (VHL) disease, or VHL", "von Hippel-Lindau (VHL) disease=vhl, VHL=vhl"),
    ("No fever, cough or rash, but nausea.", "-fever=fever, -cough=cough, -rash=rash, nausea=nausea"),
    ("No rash. Fever was ruled out; cough was present.", "-rash=rash, -Fever=fever, cough=cough"),
    ("Not only fever. No change in cough. NO caused rash.", "fever=fever, cough=cough, NO=no, rash=rash"),
    ("Die Patientin hat kein Fieber", "-Fieber=fieber"),
    ("der Nieren und des Herzens", "Nieren=niere, Herzens=herz"),
    ("bei chronischer Niereninsuffizienz", "chronischer Niereninsuffizienz=insuffizienz"),
    ("Der Rat der Ärzte war Aspirin", "Aspirin=aspirin"),
    ("breast neoplasms; breast cancer", "breast neoplasms=breast, breast cancer=breast"),
    ("renal failure in hypertensive rats", "renal failure=failure, hypertensive=hypertension, rats=rat"),
    ("breast and ovarian cancer", "breast and ovarian cancer=breast, ovarian cancer=ovary"),
    ("fever and kidney failure", "fever=fever, kidney failure=failure"),
    ("Falls can lead to fever.", "fever=fever"),
    ("Exposure to lead causes anemia; blood lead levels rose.", "lead=lead, anemia=anemia, lead=lead"),
    ("", ""),
    (" (. ", ""),
]
SENTENCES = [
    ["We grew E. coli with 2.5 mg i.v. daily.", "It fell to 9.1 v. 5.1 ml (Miller et al. 2001).", "p53 rose."],
    ["Es hilft z. B. Aspirin bei ca. 3 von 5 Patienten.", "Die Wirkung hält an."],
    ["They lacked vitamin D.", "Bones broke (see Fig. 2.)", "Why?", "Nobody knows"],
]


@pytest.fixture(scope="module")
def analysed(new_workspace):
    work = new_workspace()
    texts = [text for text, _ in CASES] + [" ".join(sentences) for sentences in SENTENCES]
    titled = {"title": "No stop after the lung", "abstract": "cancer is here\n\nand here"}
    work.db.ingest(work.terms(*(row.strip() for row in TERMS.split(";"))), work.documents(*texts, titled))
    work.db.wsd()
    work.annotations = work.rows("SELECT doc_id, negated, text, concept_id FROM annotations ORDER BY start_char")
    return work


@pytest.mark.parametrize("number", range(len(CASES)), ids=[text for text, _ in CASES])
def test_mentions(analysed, number):
    found = [
        f"{'-' * negated}{text}={concept}"
        for doc_id, negated, text, concept in analysed.annotations
        if doc_id == str(number + 1)
    ]
    assert ", ".join(found) == CASES[number][1]


def test_sentences(analysed):
    query = "SELECT list(text ORDER BY sentence) FROM sentences WHERE doc_id::INT > $n GROUP BY doc_id ORDER BY doc_id"
    assert analysed.column(query, n=len(CASES)) == [
        *SENTENCES,
        ["No stop after the lung", "cancer is here", "and here"],
    ]


@pytest.mark.parametrize(("view", "column"), [("annotations", "text"), ("tokens", "word")])
def test_slices_equal_the_text(analysed, view, column):
    rows = analysed.rows(
        f"SELECT d.text, start_char, end_char, x.{column} FROM {view} x JOIN documents d USING (corpus, doc_id)"
    )
    assert rows
    assert all(text[start:end] == found for text, start, end, found in rows)


def test_definitions_are_listed(analysed):
    assert analysed.rows("SELECT short_form, long_form FROM abbreviations WHERE short_form LIKE 'M%' ORDER BY ALL") == [
        ("MM", "malignant mesothelioma"),
        ("MS", "mass spectrometry"),
        ("MS", "membrane system"),
    ]
    assert analysed.column("SELECT reason FROM unlinked WHERE text = 'MS'") == ["defined otherwise"] * 2


def test_a_class_and_its_member_keep_their_number(work):
    records = descriptor("D000001", "D01", "Amphetamines"), descriptor("D000002", "D01.1", "Amphetamine")
    work.db.ingest(work.file("d.xml", mesh(*records)))
    assert [found.concept_id for found in work.db.annotate("amphetamine, amphetamines")] == ["D000002", "D000001"]


@given(st.lists(st.text(st.one_of(st.characters(codec="utf-8"), st.sampled_from("a1.,'s -\n"))), max_size=4))
def test_tokens_are_slices_that_cover_every_letter(texts):
    tokens = tokenize(texts)
    words = [[] for _ in texts]
    for text, start, end, form in zip(tokens.text, tokens.start, tokens.end, tokens.form, strict=True):
        offset = tokens.text_starts[text]
        assert texts[text][start - offset : end - offset] == tokens.forms[form]
        words[text].append(tokens.forms[form])
    for text, found in zip(texts, words, strict=True):
        assert list(filter(str.isalpha, text)) == list(filter(str.isalpha, "".join(found)))


PIECES = [*"()[]-'/,.;\n \u0301ß½İ", " and ", " or ", "MS", "no ", "lung ", "cancer", "Die der ", " (LC)", "'s"]


@settings(max_examples=5)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), min_size=100, max_size=200))
def test_any_text_gives_exact_offsets(analysed, texts):
    for found in analysed.db.annotate([*texts, "lung cancer"]):
        assert [*texts, "lung cancer"][found.document][found.start_char : found.end_char] == found.text


@settings(max_examples=3)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=10, max_size=10))
def test_neighbouring_texts_do_not_affect_each_other(analysed, texts):
    texts += ["LC and LC", "(lung cancer)", "lung cancer", "(LC) LC", "no", "lung cancer"]
    documents = as_documents(texts, "en")
    lexicon = matching.load_lexicon(analysed.db.path, lexicon_parts(manifest_of(analysed), "medical"))
    together = analyse({"documents": documents}, lexicon)
    alone = [analyse({"documents": documents.slice(row, 1)}, lexicon) for row in range(len(texts))]
    for table, rows in together.items():
        assert rows.to_pylist() == [row for each in alone for row in each[table].to_pylist()]


def manifest_of(work):
    with store.read(work.db.path) as snapshot:
        return snapshot.manifest


@given(st.lists(st.text("aβ€𝔸", min_size=1, max_size=20)))
def test_only_equal_strings_share_a_hash(texts):
    found = distinct_strings([*texts, *(text[::-1] for text in texts)])
    assert found.distinct.take(found.index[: len(texts)]).to_pylist() == texts
    assert len(found.distinct) == len({*texts, *(text[::-1] for text in texts)})


def test_negation_still_holds_after_a_coordination(work):
    work.db.ingest(work.terms("B|breast cancer", "O|ovarian cancer", "F|fever"))
    found = work.db.annotate(["Breast and ovarian cancer.", "There was no fever."])
    assert [(each.concept_id, each.negated) for each in found] == [("B", False), ("O", False), ("F", True)]


def test_a_short_text_needs_no_filter(demo, monkeypatch):
    texts = demo.column("SELECT text FROM documents")
    expected = demo.db.annotate(texts)
    monkeypatch.setattr(matching, "_LARGE_BYTES", 0)
    assert demo.db.annotate(texts) == expected != []
