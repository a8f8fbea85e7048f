"""Units, tags, lemmas, the parsers and `cli parse`."""

from dataclasses import dataclass
from itertools import pairwise

import pytest
from components import need
from hypothesis import given, settings
from hypothesis import strategies as st

from medsense.ingest.syntax import parsing, spacy_parser
from medsense.ingest.syntax.chunker import Chunker
from medsense.ingest.syntax.lemmas import english_lemma
from medsense.ingest.syntax.parser import Batch
from medsense.ingest.syntax.units import as_documents, tag_texts

GERMAN = {"text": "Die Ärzte behandelten die Patienten mit Aspirin. Das Fieber wurde vom Mittel gesenkt.", "lang": "de"}


def tuples_of(text, parser, lang="en"):
    rows = parser.parse(Batch(lang, as_documents([text], lang), tag_texts([text], lang)))["tuples"].to_pylist()
    return {f"{'not ' * r['negated']}{r['verb']} {r['relation']} {r['argument']}{'*' * r['implied']}" for r in rows}


@pytest.fixture(scope="module")
def spacy():
    try:
        parser = spacy_parser.SpacyParser(("en_core_web_sm", "de_core_news_sm"))
        parser.version("en")
    except spacy_parser.MedsenseError:
        need(False, "spaCy or its small pipelines")
    return parser


@pytest.mark.parametrize(
    ("unit", "kind"),
    [
        ("P less than 0.001", "statistic"),
        ("p<0.05", "statistic"),
        ("r = .89", "statistic"),
        ("P ≤ 0.01", "statistic"),
        ("166 +/- 77 mg/dl", "measurement"),
        ("8.9±0.1 mm", "measurement"),
        ("25 mmol/h", "measurement"),
        ("37 °C", "measurement"),
        ("12.5%", "measurement"),
        ("10-20", "range"),
        ("0.35 to 0.54", "range"),
        ("Fifty-five", "number"),
        ("1.5 million", "number"),
        ("one hundred and forty six", "number"),
        ("-0.5", "number"),
        ("y=ax+b", "formula"),
        ("anti-HBc-positive", "hyphenated"),
        ("30-min", "hyphenated"),
        ("Ca(2+)-dependent", "hyphenated"),
        ("1,25(OH)2D3", "word"),
        ("CD4+", "word"),
        ("i.e.", "word"),
    ],
)
def test_an_expression_is_one_unit(unit, kind):
    units = tag_texts([f"It was 😀 {unit} in all."]).to_pylist()
    assert [(row["word"], row["kind"], row["start_char"]) for row in units[3:-3]] == [(unit, kind, 9)]


def test_without_packaging_only_words_are_joined():
    words = tag_texts(["A long-term dose of 5 mg"], packaging=False)["word"].to_pylist()
    assert words == ["A", "long-term", "dose", "of", "5", "mg"]


@pytest.mark.parametrize(
    ("text", "outside"),
    [
        ("Peptide (ANP (a hormone)) levels [1] rose.", "Peptide levels rose ."),
        ("[Aspirin (ASA) helps].", "[ Aspirin helps ] ."),
        ("1) One (two. Three) four", "1 ) One ( two . Three ) four"),
    ],
)
def test_asides(text, outside):
    assert " ".join(row["word"] for row in tag_texts([text]).to_pylist() if not row["aside"]) == outside


PIECES = [*"()[]-+/±<=.,'%\n α😀", " ", " ", "5", "0.5", "mg", "p", "to", "and", "by", "was", "cells", "induced", "Die"]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=4), st.booleans())
def test_units_tile_the_text_and_depend_on_their_document_alone(texts, is_german):
    lang = "de" if is_german else "en"
    units = tag_texts(texts, lang)
    for doc, text in enumerate(texts):
        rows = [row | {"doc": 0} for row in units.to_pylist() if row["doc"] == doc]
        assert all(text[row["start_char"] : row["end_char"]] == row["word"] and row["lemma"] for row in rows)
        assert all(one["end_char"] <= other["start_char"] for one, other in pairwise(rows))
        assert "".join("".join(row["word"] for row in rows).split()) == "".join(text.split())
        assert rows == tag_texts([text], lang).to_pylist()
    if len(units) and not is_german:
        for row in Chunker().parse(Batch(lang, as_documents(texts, lang), units))["tuples"].to_pylist():
            assert row["phrase_start"] <= row["start_char"] < row["end_char"] <= len(texts[row["doc"]])


LEMMAS = """
    NNS: studies=study analyses=analysis doses=dose viruses=virus mice=mouse nuclei=nucleus bacteria=bacterium
         mRNAs=mrna T-cells=t-cell diseases=disease species=species abscesses=abscess;
    VBN: induced=induce bound=bind inhibited=inhibit stimulated=stimulate treated=treat labelled=label applied=apply
         up-regulated=up-regulate undergone=undergo occurred=occur measured=measure monitored=monitor;
    VBG: underlying=underlie relying=rely using=use binding=bind;
    VBZ: is=be has=have suppresses=suppress varies=vary causes=cause;
    JJR: higher=high larger=large better=good;
    NN: Binding=binding lens=lens
"""


def test_english_lemmas():
    for tag, pairs in (group.split(":") for group in LEMMAS.split(";")):
        expected = dict(pair.split("=") for pair in pairs.split())
        assert {word: english_lemma(word, tag.strip()) for word in expected} == expected


def test_german_tags_and_lemmas():
    rows = tag_texts(["Die chronischen Kniegelenkschmerzen wurden im Mai behandelt."], "de").to_pylist()
    assert " ".join(f"{row['lemma']}/{row['tag']}" for row in rows) == (
        "der/ART chronisch/ADJA Kniegelenkschmerz/NN werden/VAFIN im/APPRART Mai/NN behandeln/VVPP ./$."
    )


BOTH_PARSERS = {
    "Growth was inhibited by aspirin.": "inhibit OBJ growth, inhibit SUBJ aspirin",
    "The drug (a new one) reduced pain and fever.": "reduce SUBJ drug, reduce OBJ pain, reduce OBJ fever",
    "We studied the drugs that protect against stroke.": (
        "study SUBJ we, study OBJ drug, protect SUBJ drug, protect AGAINST stroke"
    ),
    "The drug did not reduce pain.": "not reduce SUBJ drug, not reduce OBJ pain",
    "The drug failed to reduce pain.": "fail SUBJ drug, not reduce SUBJ drug*, not reduce OBJ pain",
    "These are patients treated with insulin.": "treat OBJ patient*, treat WITH insulin",
    "The drug is a poison.": "",
}
CHUNKER = {
    "Aspirin and heparin bind and block the enzyme.": (
        "bind SUBJ aspirin, bind SUBJ heparin, block SUBJ aspirin, block SUBJ heparin, "
        "bind OBJ enzyme, block OBJ enzyme"
    ),
    "Zinc was shown to block entry.": "show OBJ zinc, block SUBJ zinc*, block OBJ entry",
    "Insulin inhibits lipolysis but not glycolysis.": (
        "inhibit SUBJ insulin, inhibit OBJ lipolysis, not inhibit OBJ glycolysis"
    ),
    "The dose of insulin in rats reduces pain, and aspirin prevents fever.": (
        "reduce SUBJ dose, reduce OBJ pain, prevent SUBJ aspirin, prevent OBJ fever"
    ),
    "The protein was purified and activates it.": "purify OBJ protein, activate SUBJ protein, activate OBJ it",
    "These data suggest aspirin prevents fever.": "suggest SUBJ data, prevent SUBJ aspirin, prevent OBJ fever",
    "Patients with asthma who received steroids": "receive SUBJ patient, receive OBJ steroid",
    "The aim was to assess pain.": "assess OBJ pain",
}


@pytest.mark.parametrize(("text", "expected"), (BOTH_PARSERS | CHUNKER).items())
def test_chunker(text, expected):
    assert tuples_of(text, Chunker()) == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(("text", "expected"), BOTH_PARSERS.items())
def test_spacy(spacy, text, expected):
    assert tuples_of(text, spacy) == set(filter(None, expected.split(", ")))


def test_a_text_that_is_all_asides_has_no_tuples(spacy):
    assert tuples_of("(Zinc helps) (rats)", spacy) == tuples_of("(Zinc helps) (rats)", Chunker()) == set()


def test_spacy_in_german(spacy):
    assert tuples_of(GERMAN["text"], spacy, "de") == {
        *("behandeln SUBJ Arzt", "behandeln OBJ Patient", "behandeln MIT Aspirin"),
        *("senken OBJ Fieber", "senken SUBJ Mittel"),
    }


def test_a_missing_pipeline_is_named_with_the_command_that_installs_it(spacy, work, monkeypatch):
    work.db.ingest(work.documents("Aspirin reduces pain."))
    result = work.cli("parse", "--parser", "spacy", "--model", "en_core_web_none")
    assert result.exit_code == 1 and "python -m spacy download en_core_web_none" in result.stderr
    monkeypatch.setattr("spacy.util.get_installed_models", list)
    result = work.cli("parse", "--parser", "spacy")
    assert result.exit_code == 1 and "python -m spacy download en_core_web_sm" in result.stderr


def test_parse_needs_no_terminology_and_tags_every_language_that_it_can(work):
    work.db.ingest(work.documents("Aspirin reduces pain. It works.", GERMAN, {"text": "Il dort.", "lang": "fr"}, " "))
    result = work.cli("parse")
    assert result.exit_code == 0 and "(de 1)" in result.stderr and "(fr 1)" in result.stderr
    assert work.column("SELECT text FROM sentences WHERE doc_id = '1' ORDER BY sentence") == [
        "Aspirin reduces pain.",
        "It works.",
    ]
    assert work.rows("SELECT word, lemma, tag FROM tokens WHERE start_char IN (3, 4, 8) ORDER BY doc_id") == [
        ("reduces", "reduce", "VBZ"),
        ("Ärzte", "Arzt", "NN"),
        ("dort", None, None),
    ]
    assert ("chunker", "reduce", "OBJ", "pain", 1) in work.rows("FROM verb_arguments")
    assert "2\treduces\treduce\t_\tVBZ\t" in work.cli("export", "--format", "conllu").stdout


def test_occurrences_have_places_and_concepts(work):
    work.db.ingest(work.terms("A|aspirin", "P|pain", "K|knee"), work.documents("α. Aspirin reduces chronic knee pain."))
    work.db.parse()
    query = "SELECT sentence, phrase, verb_start, start_char, end_char, concept_id, concept_ids FROM tuples ORDER BY 4"
    assert work.rows(query)[1][1:] == ("chronic knee pain", 11, 32, 36, None, [])
    tokens = work.rows("FROM tokens ORDER BY start_char")
    work.db.wsd()
    assert [row[-2:] for row in work.rows(query)] == [("A", ["A"]), ("P", ["K", "P"])]
    assert work.rows("FROM tokens ORDER BY start_char") == tokens
    assert work.column("SELECT count(*) = count(DISTINCT sentence) FROM sentences") == [True]


def test_new_revised_and_removed_documents(work):
    def objects():
        return work.rows("SELECT argument, frequency FROM verb_arguments WHERE relation = 'OBJ' ORDER BY ALL")

    record = "PMID- 7\nTI  - Aspirin reduces {}.\n"
    work.db.ingest(work.file("1.nbib", record.format("pain")), work.documents("Zinc reduces pain."))
    assert work.db.parse().parsed == 2 and objects() == [("pain", 2)]
    work.db.ingest(work.file("2.nbib", record.format("fever")))
    assert objects() == [("pain", 1)]
    report = work.db.parse()
    assert (report.parsed, report.already_parsed) == (1, 1) and objects() == [("fever", 1), ("pain", 1)]
    work.db.remove("2.nbib")
    assert objects() == [("pain", 2)]
    work.db.remove("docs", "pubmed")
    assert not list(work.db.path.glob("data/*units*/*")) and not list(work.db.path.glob("data/tuples/*"))


def test_a_query_limits_the_documents(work):
    work.db.ingest(work.documents("Zinc reduces pain.", "Iron causes fever."))
    assert work.db.parse(documents="SELECT doc_id FROM documents WHERE text LIKE 'Iron%';").parsed == 1
    assert work.column("SELECT DISTINCT verb FROM verb_arguments") == ["cause"]
    assert work.db.parse().parsed == 1


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--documents", "SELECT 1"], 2, "doc_id"),
        (["--documents", "SELECT doc_id FROM nowhere"], 2, "nowhere"),
        (["--documents", "CREATE TABLE t (doc_id TEXT)"], 2, "one SELECT"),
        (["--documents", "SELECT 'none' AS doc_id"], 1, "selects no documents"),
        (["--parser", "cass"], 2, "chunker, spacy, deep"),
        (["--model", "x"], 2, "--model does not apply"),
    ],
)
def test_bad_options(demo, options, status, message):
    result = demo.cli("parse", *options)
    assert result.exit_code == status and message in result.stderr


@dataclass(frozen=True)
class Interrupted(Chunker):
    batch_documents = 1
    stop_at: str = ""

    def parse(self, batch):
        if batch.documents["text"][0].as_py() == self.stop_at:
            raise KeyboardInterrupt
        return super().parse(batch)


def test_an_interrupted_parse_resumes(work, monkeypatch):
    monkeypatch.setattr("medsense.schema.store._CHECKPOINT_SHARE", 1e9)
    work.db.ingest(work.documents("Zinc reduces pain.", "Iron reduces pain.", "Stop.", "Salt reduces pain."))
    with pytest.raises(KeyboardInterrupt):
        parsing.parse(work.db.path, Interrupted("Stop."), None, work.db.resources)
    query = "SELECT frequency FROM verb_arguments WHERE argument = 'pain'"
    assert work.column(query) == [2]
    assert parsing.parse(work.db.path, Interrupted(), None, work.db.resources).parsed == 2
    assert work.column(query) == [3] and len(list(work.db.path.glob("data/tuples/*"))) == 1


def test_another_version_of_a_parser_starts_again(work, monkeypatch):
    work.db.ingest(work.documents("Zinc reduces pain."))
    work.db.parse()
    monkeypatch.setattr(Chunker, "version", lambda self, lang: "next")
    assert work.db.parse().parsed == 1 and work.column("SELECT frequency FROM verb_arguments") == [1, 1]
