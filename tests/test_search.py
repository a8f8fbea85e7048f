import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import atom, citation, descriptor, mesh, pubmed, relation, supplement
from wordnet_samples import princeton

from medsense import Database, MedsenseError, UsageError
from medsense.queries.search import hierarchy, word_files

MESH = mesh(
    descriptor("D000001", "C04", "Neoplasms", "cancer"),
    descriptor("D000002", "C04.1", "Breast Neoplasms", "breast cancer"),
    descriptor("D000003", "C12", "Renal Insufficiency", "kidney failure"),
    descriptor("D000004", "C23", "Fever"),
    descriptor("D000005", "C08", "Chronic Obstructive Lung Disease", "COPD"),
    descriptor("D000006", "D02", "Aspirin"),
)
TEXTS = (
    {"text": "😀 Aspirin treated the fever. Fever and fevers recur.", "year": 1990, "subdomain": "A, B"},
    {"text": "No fever in kidney failure. Quality of life was poor.", "year": 2001},
    {"text": "Das Nierenversagen war schwer.", "lang": "de", "year": 2005},
    "Breast cancer treatments, and the quality. Of life we say nothing.",
    "Zorbloma, a rare tumour, is hard to treat. Chronic obstructive lung disease is not.",
    "Aspirin was given to one patient in a long study of many things, with some fever.",
)


@pytest.fixture(scope="module")
def corpus(new_workspace):
    work = new_workspace()
    work.db.ingest(
        work.file("desc.xml", MESH),
        work.file("supp.xml", supplement("C000007", "zorbloma", "D000002")),
        work.terms("D000003|Nierenversagen|de"),
        work.documents(*TEXTS),
    )
    work.db.wsd(method="related")
    return work


def found(work, query, **options):
    return "".join(sorted(row.doc_id for row in work.db.search(query, **options).rows))


@pytest.mark.parametrize(
    ("query", "documents"),
    [
        ("kidney failure", "23"),
        ("Nierenversagen", "23"),
        ("renal insufficiency of fever", "2"),
        ("copd", "5"),
        ("tumors", "5"),
        ("treat", "5"),
        ("lemma:treating", "15"),
        ("word:FEVERS", "1"),
        ("treat*", "145"),
        ('"quality of life"', "2"),
        ("“quality of li*”", "2"),
        ('"life of quality"', ""),
        ('lemma:"treats the fevers"', "1"),
        ("concept:D000001", ""),
        ("d000006", "16"),
        ('concept:"kidney failure"', "23"),
        ("narrower:cancer", "45"),
        ("fever NOT aspirin", "2"),
        ("aspirin AND word:fevers OR copd", "15"),
        ("aspirin (word:fevers OR copd)", "1"),
        ("NOT (fever OR quality)", "35"),
    ],
)
def test_queries(corpus, query, documents):
    assert found(corpus, query) == documents


@pytest.mark.parametrize(
    ("query", "options", "documents"),
    [
        ("kidney failure", {"lang": "German"}, "3"),
        ("kidney failure", {"by": "word"}, "2"),
        ("kidney failure", {"year": "2002-"}, "3"),
        ("fever", {"year": 1990}, "1"),
        ("fever", {"subdomain": "a, b"}, "1"),
        ("fever", {"negated": True}, "2"),
        ("word:fever", {"negated": False}, "16"),
        ("neoplasms", {"narrower": True}, "45"),
    ],
)
def test_options(corpus, query, options, documents):
    assert found(corpus, query, **options) == documents


def test_a_place_is_one_hit_with_exact_offsets(corpus):
    lines = corpus.db.concordance("aspirin OR word:aspirin OR concept:D000006", width=4).rows
    shown = [(line.start_char, line.end_char, line.left, line.match, line.right, line.name) for line in lines]
    assert shown == [(2, 9, "😀 ", "Aspirin", " tre", "Aspirin"), (0, 7, "", "Aspirin", " was", "Aspirin")]


def test_ranking_sorting_and_paging(corpus):
    ranked = corpus.db.search("fever")
    assert [(row.doc_id, row.hits) for row in ranked.rows] == [("1", 3), ("2", 1), ("6", 1)]
    assert (ranked.hits, ranked.facets["year"]) == (5, [(1990, 1), (2001, 1), (None, 1)])
    assert [line.right for line in corpus.db.concordance("fever", sort="right", width=3).rows][:3] == [
        ".",
        " an",
        ". F",
    ]
    assert [line.left for line in corpus.db.concordance("fever", sort="left", width=3).rows][:2] == ["nd ", "r. "]
    for sort in ("document", "rank", "left"):
        everything = corpus.db.concordance("fever", sort=sort, limit=None).rows
        assert corpus.db.concordance("fever", sort=sort, offset=2, limit=2).rows == everything[2:4]


def test_an_ambiguous_query_offers_its_senses(demo):
    [reading] = demo.db.search("cold NOT zinc").readings
    offered = {sense.concept_id: sense.query for sense in reading.senses}
    assert offered == {sense: f"concept:{sense} NOT zinc" for sense in ("common-cold", "cold-temperature")}
    assert found(demo, offered["cold-temperature"], lang="en") == "45"
    assert "concept:common-cold" in demo.cli("search", "cold").stderr


def test_a_run_on_a_wordnet_is_searched_by_its_synsets(work):
    work.db.ingest(princeton(work), work.documents("The guard locked the prisoner in a prison cell.", "A nucleus."))
    work.db.wsd(method="related")
    results = work.db.concordance("cell")
    assert [line.concept_id for line in results.rows] == ["00000030-n"]
    assert len(results.readings[0].senses) == 2
    assert work.db.concept("00000030-n").name == "cell, prison cell"


def test_the_command(corpus):
    assert "Das [Nierenversagen] war" in corpus.cli("search", "kidney", "failure").stdout
    rows = json.loads(corpus.cli("search", "fever", "--affirmed", "--documents", "--format", "json").stdout)
    assert [row["doc_id"] for row in rows] == ["1", "6"]
    assert "Showing 1;" in corpus.cli("search", "fever", "--limit", "1").stderr


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        (" ", {}, "empty"),
        ("(fever", {}, "does not close"),
        ("fever)", {}, "did not open"),
        ('"fever', {}, "quotation"),
        ("fever AND", {}, "needs a term"),
        ("(" * 60 + "a", {}, "nests deeper"),
        ("f*", {}, "at least 2"),
        ("%", {}, "no letter"),
        ("concept:nothing", {}, "No concept"),
        ("fever", {"year": "2000-1990"}, "--year"),
        ("fever", {"subdomain": "none"}, "No document"),
    ],
)
def test_bad_queries(corpus, query, options, message):
    with pytest.raises(MedsenseError, match=message):
        corpus.db.search(query, **options)


def test_search_follows_revisions_and_removals(work):
    work.db.ingest(
        work.file("desc.xml", MESH), work.file("a.xml", pubmed(citation(1, "Fever."), citation(2, "Fever.")))
    )
    assert found(work, "fever") == "12"
    with pytest.raises(MedsenseError, match="cli wsd"):
        work.db.search("concept:D000004")
    work.db.wsd(method="related")
    work.db.ingest(work.file("b.xml", pubmed(citation(1, "Zebras.", version=2))))
    assert (found(work, "concept:D000004"), found(work, "zebra")) == ("2", "1")
    assert "by their words only" in work.db.search("zebra").notes[0]
    before = set((work.db.path / "index").iterdir())
    work.db.remove("b.xml")
    assert len(before - set((work.db.path / "index").iterdir())) == 2
    assert (found(work, "concept:D000004"), found(work, "zebra")) == ("12", "")


def test_a_database_without_write_access_or_with_a_damaged_index(corpus, tmp_path, monkeypatch):
    corpus.db.warm_up()
    damaged = shutil.copytree(corpus.db.path, tmp_path / "damaged")
    next(damaged.glob("index/*words*")).write_bytes(b"")
    assert Database(damaged).search("fever").documents == 3
    shutil.rmtree(damaged / "index")
    assert Database(damaged).search("fever").documents == 3
    locked = shutil.copytree(corpus.db.path, tmp_path / "locked", ignore=shutil.ignore_patterns("index"))
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert Database(locked).search("fever").documents == 3
    assert not (locked / "index").exists()


def test_a_source_without_a_word_is_indexed_beside_others(work):
    work.db.ingest(work.file("marks.txt", "?!"), work.documents("A fever."))
    assert found(work, "fever") == "1"


WORDS = st.lists(st.sampled_from(["ab", "Ab", "abs", "straße", "İz", "α2", "x"]), min_size=1, max_size=12)


@settings(max_examples=6)
@given(texts=st.lists(WORDS, min_size=1, max_size=5))
def test_phrases_are_found_just_where_a_scan_finds_them(new_workspace, texts):
    work = new_workspace()
    work.db.ingest(work.documents(*map(" ".join, texts)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_files, "_BLOCK", 3)
        work.db.warm_up()
    for phrase in {
        tuple(word.lower() for word in words[:size]): words[:size] for words in texts for size in (1, 2)
    }.items():
        lower, typed = phrase
        expected = [
            (str(number), len(" ".join([*words[:at], ""])))
            for number, words in enumerate(texts, 1)
            for at in range(len(words))
            if tuple(word.lower() for word in words[at : at + len(lower)]) == lower
        ]
        lines = work.db.concordance(f'"{" ".join(typed)}"', limit=None).rows
        assert [(line.doc_id, line.start_char) for line in lines] == expected


def test_looking_things_up(corpus):
    concept = corpus.db.concept("d000002")
    assert ([up.name for up in concept.broader], [down.name for down in concept.narrower]) == (
        ["Neoplasms"],
        ["zorbloma"],
    )
    assert [each.name for each in corpus.db.concepts("CANCER")] == ["Neoplasms", "Breast Neoplasms"]
    assert [(each.text, each.negated) for each in corpus.db.document("2").mentions[:1]] == [("fever", True)]
    with pytest.raises(UsageError):
        corpus.db.search("fever", limit=-1)


def test_ready_made_sql(demo, corpus):
    assert demo.rows("SELECT subdomain, concept_id, mentions, share FROM senses_by_subdomain('Cold')") == [
        ("Infections", "common-cold", 2, 1.0),
        ("Emergency", "cold-temperature", 1, 1.0),
        ("Lungs", "copd", 1, 1.0),
    ]
    assert corpus.rows("SELECT year, mentions FROM senses_by_year('fever')") == [(1990, 2), (2001, 1), (None, 1)]
    together = "SELECT name, together, total, round(log_dice, 2) FROM cooccurring_concepts('D000004')"
    assert corpus.rows(together) == [("Aspirin", 2, 2, 13.68), ("Renal Insufficiency", 1, 2, 12.68)]
    near = "SELECT collocate, before, after FROM collocations('quality', span := 1) ORDER BY 1"
    assert corpus.rows(near) == [("of", 0, 1), ("the", 1, 0)]


def test_a_verbs_arguments(work):
    work.db.ingest(work.file("t.tsv", "verb\trelation\targument\tfrequency\ncure\tOBJ\tpain\t3\ncure\tOBJ\tgout\t1\n"))
    assert work.rows("SELECT argument, share FROM arguments_of('Cure')") == [("pain", 0.75), ("gout", 0.25)]


def test_narrower_follows_direct_links_through_cycles_and_says_where_it_stops(work, monkeypatch):
    names = {"C1": "alpha", "C2": "bravo", "C3": "charlie", "C4": "delta"}
    links = [("C2", "C1"), ("C3", "C1"), ("C4", "C2"), ("C2", "C4"), ("C1", "C7"), ("C1", "C8"), ("C1", "C9")]
    work.file("u/MRCONSO.RRF", "".join(atom(*row) for row in names.items()))
    work.file("u/MRREL.RRF", "".join(relation(child, "PAR", parent) for child, parent in links))
    work.db.ingest(work.folder / "u", work.documents(*names.values()))
    work.db.wsd()
    found = work.db.search("narrower:C1")
    assert (found.documents, found.notes) == (4, [])
    monkeypatch.setattr(hierarchy, "_MOST_STEPS", 8)
    work.db.wsd()
    found = work.db.search("narrower:C1")
    assert found.documents == 3 and "reach down 1 levels" in found.notes[0]
