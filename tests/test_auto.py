import math
from collections import Counter

import pytest
from samples import arff, atom, citation, cooccurrence, descriptor, indexed, mesh, pubmed, supplement

from medsense import Database, MedsenseError, UsageError
from medsense.ingest.corpora import shards
from medsense.wsd import batches
from medsense.wsd.methods import auto
from medsense.wsd.methods.auto.constants import CONSTANTS

COLD = (
    "illness|cold||A viral infection with cough and sneezing.",
    "illness|coryza",
    "chill|cold||Low temperature, as of ice and frost.",
    "chill|low temperature",
)
EVERYTHING = "SELECT * FROM annotations ORDER BY corpus, doc_id, start_char"


def decide(work, *documents, terms=COLD, **options):
    work.db.ingest(work.terms(*terms), work.documents(*documents))
    work.db.wsd(**options)
    return work.senses("cold")


def test_a_corpus_of_one_document(work):
    assert decide(work, "Ice formed in the cold.") == {"1": "chill"}


def test_unambiguous_mentions_teach(work):
    texts = ["Zinc eased the coryza.", "Seals endure low temperature.", "Zinc for a cold.", "Seals in the cold."]
    assert decide(work, *texts) == {"3": "illness", "4": "chill"}


def test_headings_teach(work):
    taught = [{"text": "Zinc lozenges.", "headings": ["illness"]}, {"text": "Arctic seals.", "headings": ["chill"]}]
    assert decide(work, *taught, "Zinc for a cold.", "Seals in the cold.") == {"3": "illness", "4": "chill"}


def test_coindexing_from_umls_is_evidence(work):
    names = [("C1", "cold"), ("C2", "cold"), ("C3", "zinc"), ("C4", "seal")]
    work.file("u/MRCONSO.RRF", "".join(atom(*name) for name in names))
    work.file("u/MRCOC.RRF", cooccurrence("C1", "C4", 9) + cooccurrence("C2", "C3", 9))
    work.db.ingest(work.folder / "u", work.documents("Zinc for a cold.", "Seals in the cold."))
    work.db.wsd()
    assert work.senses("cold") == {"1": "C2", "2": "C1"}


def test_the_prior_is_learned_but_clear_evidence_beats_it(work):
    common = [f"Sneezing with a cold, case{number}." for number in range(20)]
    senses = decide(work, "Cold again, bitter cold.", "Ice and frost in the cold.", *common, window="document")
    assert Counter(senses.values()) == {"illness": 21, "chill": 1}
    assert senses["2"] == "chill"


def test_self_training_passes_on_what_sure_uses_share(work):
    sure = ["A cold with cough, cured by zinc.", "Seals on ice in the cold."]
    senses = decide(work, *sure, "Zinc, cold.", "Seals, cold.", window="document")
    assert (senses["3"], senses["4"]) == ("illness", "chill")


def test_the_window_is_the_widest_context(work):
    documents = [
        {"text": "Ice, frost and cold. Then a cold brought sneezing, cough and viral infection.", "subdomain": "a"},
        {"text": "Frost and ice.", "subdomain": "polar"},
        {"text": "That cold!", "subdomain": "polar"},
        {"text": "Cough and sneezing.", "subdomain": "clinic"},
        {"text": "That cold!!", "subdomain": "clinic"},
    ]
    senses = decide(work, *documents, window="subdomain")
    assert (senses["3"], senses["5"]) == ("chill", "illness")
    in_first = "SELECT concept_id FROM annotations WHERE doc_id = '1' ORDER BY start_char"
    assert len(set(work.column(in_first))) == 1
    work.db.wsd(window="sentence")
    assert work.column(in_first) == ["chill", "illness"]
    assert work.senses("cold")["3"] == work.senses("cold")["5"]


def test_definitions_elsewhere_supply_senses(work):
    terms = ("A|multiple sclerosis", "B|mass spectrometry")
    texts = [
        "Multiple sclerosis (MS) damages myelin.",
        "Mass spectrometry (MS) weighs peptides.",
        "A membrane system (MS) filters sewage.",
        "Myelin in MS.",
        "Peptides by MS.",
        "Sewage passes the MS.",
    ]
    decide(work, *texts, terms=terms)
    assert work.senses("MS") == {"1": "A", "2": "B", "4": "A", "5": "B"}


def test_a_definition_is_evidence_for_a_marked_term(work):
    instances = [(1, "Pulmonary embolism (<e>PE</e>) rose.", 1), (2, "Early pre-eclampsia events (<e>PE</e>) rose.", 2)]
    sample = work.file("PE_pmids_tagged.arff", arff(["A", "B"], *instances))
    work.db.ingest(sample, work.terms("A|pulmonary embolism", "B|pre-eclampsia"))
    work.db.wsd()
    assert work.senses("PE") == {"1": "A", "2": "B"}


def test_a_marked_term_is_decided_even_as_a_verb(work):
    work.db.ingest(work.file("lead_pmids_tagged.arff", arff(["A", "B"], (1, "This may <e>lead</e> to harm.", 2))))
    work.db.wsd()
    assert work.senses("lead") == {"1": "A"}


def test_neither_gold_nor_own_headings_reach_a_method(new_workspace):
    results = []
    for label, heading in ((1, "D000001"), (2, "D000002")):
        work = new_workspace()
        twin = pubmed(citation(5, "Zinc for a cold.", after=indexed(heading, "D000003")))
        sample = work.file(
            "cold_pmids_tagged.arff", arff(["D000001", "D000002"], (5, "Zinc for a <e>cold</e>.", label))
        )
        work.db.ingest(sample, work.file("p.xml", twin), work.terms("D000001|cold", "D000002|cold", "D000003|zinc"))
        work.db.wsd(method="related,auto")
        results.append(work.rows(EVERYTHING))
    assert results[0] == results[1]


def test_threads_shards_and_file_order_change_nothing(new_workspace, monkeypatch):
    texts = [f"{topic} cold {'word' * (n % 4)}" for n, topic in enumerate(["Ice", "Cough", "Just", "Coryza or"] * 6)]
    results = []
    for threads in (1, 2):
        work = new_workspace()
        work.db = Database(work.db.path, threads=threads)
        files = [
            work.terms(*COLD[:: 3 - 2 * threads]),
            work.documents(*texts[:9]),
            work.documents(*texts[9:], name="b"),
        ]
        if threads == 1:
            work.db.ingest(*files)
        else:
            monkeypatch.setattr(shards, "SHARD_CHARACTERS", 60)
            monkeypatch.setattr(batches, "_MOST_BATCH_TOKENS", 30)
            monkeypatch.setattr(batches, "_MOST_STREAMED_SOURCES", 0)
            monkeypatch.setattr(auto, "_COUNTED_TOKENS", 10)
            monkeypatch.setattr(auto, "_FEW_UNITS", 0)
            work.db.ingest(files[2], files[0])
            work.db.wsd()
            work.db.ingest(files[1])
        work.db.wsd()
        results.append(work.rows(EVERYTHING))
    assert len(results[0]) == 30
    assert results[0] == results[1]


def test_annotate_decides_as_wsd_did(demo):
    for doc_id, text, lang, subdomain in demo.rows("SELECT doc_id, text, lang, subdomain FROM documents")[1::4]:
        stored = demo.rows(
            "SELECT * EXCLUDE (corpus, doc_id) FROM annotations WHERE doc_id = $id ORDER BY 2", id=doc_id
        )
        found = demo.db.annotate(text, lang=lang, subdomain=subdomain)
        assert [tuple(vars(annotation).values())[1:] for annotation in found] == stored


@pytest.mark.parametrize("has_run", [False, True])
def test_annotate_handles_a_name_that_the_corpus_lacks(work, has_run):
    work.db.ingest(work.terms(*COLD), work.documents("Nothing of note."))
    if has_run:
        work.db.wsd()
    found = work.db.annotate(["A cold with cough.", "Frost and cold."])
    assert [(each.document, each.concept_id) for each in found] == [(0, "illness"), (1, "chill")]
    assert work.column("SELECT count(*) FROM documents") == [1]


def test_the_evidence_adds_up_to_the_decision(demo):
    explained = demo.db.explain("5", "cold")
    totals = Counter()
    for evidence in explained.evidence:
        totals[evidence.concept_id] += evidence.score
    odds = {concept_id: math.exp(CONSTANTS["flattening"] * total) for concept_id, total in totals.items()}
    assert explained.concept_id == demo.senses("cold")["5"] == "cold-temperature"
    assert explained.confidence == pytest.approx(odds["cold-temperature"] / sum(odds.values()), abs=0.002)
    assert "frostbite" in [item.detail for item in explained.evidence if item.concept_id == "cold-temperature"]


def test_a_threshold_leaves_doubtful_mentions_undecided(work):
    assert decide(work, "Cold? cold.", "Ice, frost, cold.", window="document", min_confidence=0.9) == {
        "1": None,
        "2": "chill",
    }


def test_rules(work):
    documents = [{"text": "Ice and cold, coryza.", "subdomain": name} for name in ("a", "b", "c")]
    decide(work, *documents)
    work.db.pin("colds", "illness")
    work.db.pin("cold", "chill", subdomain="b")
    work.db.block("cold", subdomain="c")
    assert work.db.out_of_date()
    work.db.wsd(method="related")
    assert work.senses("cold") == {"1": "illness", "2": "chill"}
    assert work.rows("SELECT doc_id, reason FROM unlinked") == [("3", "blocked")]
    assert work.db.annotate("cold", subdomain="b")[0].method == "rule"
    work.db.remove_rule("Cold")
    assert work.column("SELECT subdomain FROM rules ORDER BY 1") == ["b", "c"]
    for term, concept_id in (("unheard of", "chill"), ("cold", "no such")):
        with pytest.raises(MedsenseError, match=r"no (name|concept)"):
            work.db.pin(term, concept_id)


def test_named_runs_can_be_compared(work):
    decide(work, "Ice and cold.", name="first")
    work.db.wsd(method="related", name="second")
    assert work.rows("SELECT run, concept_id FROM run_annotations ORDER BY 1") == [("first", "chill"), ("second", None)]
    assert work.senses("cold") == {"1": None}
    assert work.db.explain("1", run="first").concept_id == "chill"
    work.db.remove_runs("second")
    assert work.senses("cold") == {"1": "chill"}


def test_filters_by_tree_type_and_group(work):
    work.db.ingest(
        work.file("d.xml", mesh(descriptor("D000001", "C01.5", "Fever"), descriptor("D000002", "D02", "Aspirin"))),
        work.file("s.xml", supplement("C000003", "coldamine", "D000002")),
        work.file("MRSTY.RRF", "D000001|T184|A2|Sign or Symptom|AT1||\n"),
        work.file("SemGroups.txt", "DISO|Disorders|T184|Sign or Symptom\n"),
        work.documents("Fever, aspirin, coldamine."),
    )
    work.db.wsd(only="D")
    assert work.column("SELECT text FROM annotations ORDER BY 1") == ["aspirin", "coldamine"]
    for only in ("C01", "T184", "sign or symptom", "DISO"):
        assert [found.text for found in work.db.annotate("Fever, aspirin", only=only)] == ["Fever"]
    with pytest.raises(UsageError, match="T999"):
        work.db.wsd(only="T999")


def test_a_word_that_the_corpus_uses_otherwise_is_not_linked(work):
    records = [
        descriptor("D000001", "C26", "Sprains", "Strain", note="Injury of a ligament."),
        descriptor("D000002", "C23", "Hemorrhage", "Bleeding", note="Loss of blood from a wound."),
        *(descriptor(f"D00010{n}", f"B0{n}", f"Name{n}", note="A strain that causes bleeding.") for n in range(10)),
    ]
    topics = ["A yeast strain grew in broth", "Bleeding from the wound lost blood", "A torn ligament, and sprains"]
    texts = [f"{topics[n % 3]}, sample{n}, xx{n}." for n in range(600)]
    work.db.ingest(work.file("d.xml", mesh(*records)), work.documents(*texts))
    work.db.wsd()
    assert work.column("SELECT DISTINCT text FROM unlinked") == ["strain"]
    assert len(work.senses("Bleeding")) == 200


def test_keep_learned_decides_only_the_new_documents(work):
    decide(work, "A cold with cough.", "The cold of ice.")
    kept = {*work.db.path.glob("data/model_*/*"), *work.db.path.glob("data/decisions/*")}
    work.db.ingest(work.documents("Cold frost, and coryza.", name="more"))
    work.db.wsd(keep_learned=True)
    assert kept < set(work.db.path.glob("data/*/*"))
    new = "SELECT concept_id, confidence FROM annotations WHERE corpus = 'more' ORDER BY start_char"
    annotated = work.db.annotate("Cold frost, and coryza.", subdomain="more")
    assert work.rows(new) == [(each.concept_id, each.confidence) for each in annotated]
    assert len(work.rows("FROM candidates WHERE corpus = 'more'")) == 3
    assert "kept what it learned before the last 1 documents" in work.cli("info").stdout


@pytest.mark.parametrize("change", ["removal", "rule", "window"])
def test_keep_learned_learns_again_after_any_other_change(work, change):
    work.db.ingest(work.documents("Frost.", name="other"))
    decide(work, "A cold with cough.")
    work.db.ingest(work.documents("The cold of ice.", name="more"))
    if change == "removal":
        work.db.remove("other")
    if change == "rule":
        work.db.pin("cold", "chill")
    work.db.wsd(keep_learned=True, window="document" if change == "window" else "subdomain")
    assert work.db.info().runs[0].unlearned == 0
