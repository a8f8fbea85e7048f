"""Ingesting other parsers' output, comparing parsers, and scoring against treebanks."""

import json
import math

import pytest


def conllu(*sentences, doc_id=None):
    """Each word is form/lemma/tag/head/label."""
    blocks = [
        "".join(
            "{}\t{}\t{}\t_\t{}\t_\t{}\t{}\t_\t_\n".format(number, *word.split("/"))
            for number, word in enumerate(sentence.split(), 1)
        )
        for sentence in sentences
    ]
    return f"# newdoc id = {doc_id}\n" * bool(doc_id) + "\n".join(blocks) + "\n"


ACTIVE = "Aspirin/aspirin/NN/2/nsubj reduces/reduce/VBZ/0/root pain/pain/NN/2/obj ./././2/punct"
PASSIVES = {
    "ud1": "Growth/growth/NN/3/nsubjpass was/be/VBD/3/auxpass inhibited/inhibit/VBN/0/root by/by/IN/5/case "
    "zinc/zinc/NN/3/nmod and/and/CC/5/cc iron/iron/NN/5/conj in/in/IN/9/case rats/rat/NNS/3/nmod",
    "ud2": "Growth/growth/NN/3/nsubj:pass was/be/VBD/3/aux:pass inhibited/inhibit/VBN/0/root by/by/IN/5/case "
    "zinc/zinc/NN/3/obl:agent and/and/CC/7/cc iron/iron/NN/5/conj in/in/IN/9/case rats/_/NNS/3/obl",
    "spacy": "Growth/growth/NN/3/nsubjpass was/be/VBD/3/auxpass inhibited/inhibit/VBN/0/ROOT by/by/IN/3/agent "
    "zinc/zinc/NN/4/pobj and/and/CC/5/cc iron/iron/NN/5/conj in/in/IN/3/prep rats/rat/NNS/8/pobj",
}
RASP = {
    "present": """(|Growth| |was| |inhibited| |by| |zinc| |and| |iron| |in| |rats|) 1 ; (-4.2)
gr-list: 1
(|ncsubj| |inhibit+ed:3_VVN| |Growth:1_NN1| _)
(|aux| |inhibit+ed:3_VVN| |be+ed:2_VBDZ|)
(|passive| |inhibit+ed:3_VVN|)
(|iobj| |inhibit+ed:3_VVN| |by:4_II|)
(|dobj| |by:4_II| |and:6_CC|)
(|conj| |and:6_CC| |zinc:5_NN1|)
(|conj| |and:6_CC| |iron:7_NN1|)
(|ncmod| _ |inhibit+ed:3_VVN| in:8_II)
(|dobj| in:8_II |rat+s:9_NN2|)
""",
    "2002": """(ncsubj inhibit+ed:3_VVN Growth:1_NN1 obj)
(arg_mod by:4_II inhibit+ed:3_VVN zinc:5_NN1 subj)
(arg_mod by:4_II inhibit+ed:3_VVN iron:7_NN1 subj)
(ncmod in:8_II inhibit+ed:3_VVN rat+s:9_NN2)
(ncmod in:8_II Growth:1_NN1 rat+s:9_NN2)
""",
}
UNDONE = [("IN", "rat", 1), ("OBJ", "growth", 1), ("SUBJ", "iron", 1), ("SUBJ", "zinc", 1)]
INHIBIT = "SELECT relation, argument, frequency FROM verb_arguments WHERE verb = 'inhibit' ORDER BY ALL"


@pytest.mark.parametrize("scheme", PASSIVES)
def test_conllu(work, scheme):
    work.db.ingest(work.file("other.conllu", conllu(ACTIVE, PASSIVES[scheme], doc_id="7")))
    assert work.rows(INHIBIT) == UNDONE
    work.db.parse()
    assert work.rows(
        "SELECT doc_id, d.text[t.start_char + 1 : t.end_char], s.text[:6] FROM tuples t "
        "JOIN documents d USING (doc_id) JOIN sentences s USING (doc_id, sentence) "
        "WHERE parser = 'other' AND relation = 'IN'"
    ) == [("7", "rats", "Growth")]
    work.db.remove("other")
    assert not work.rows("FROM verb_arguments")


def test_conllu_contractions_and_empty_nodes(work):
    lines = [
        "# text = Er wohnt im Haus.",
        "1 Er er PRON PPER _ 2 nsubj _ _",
        "2 wohnt wohnen VERB VVFIN _ 0 root _ _",
        "2.1 x x X X _ _ _ _ _",
        "3-4 im _ _ _ _ _ _ _ _",
        "3 in in ADP APPR _ 5 case _ _",
        "4 dem der DET ART _ 5 det _ _",
        "5 Haus Haus NOUN NN _ 2 obl _ SpaceAfter=No",
        "6 . . PUNCT $. _ 2 punct _ _",
    ]
    work.db.ingest(work.file("spacy.txt", "\r\n".join(lines).replace(" ", "\t")), lang="de")
    assert work.rows("SELECT doc_id, text FROM documents") == [("spacy-1", "Er wohnt im Haus.")]
    assert work.rows("SELECT parser, argument, start_char FROM tuples WHERE relation = 'IN'") == [
        ("spacy-imported", "Haus", 12)
    ]


@pytest.mark.parametrize("scheme", RASP)
def test_rasp(work, scheme):
    work.db.ingest(work.file("out.txt", f"{RASP[scheme]}\n{RASP[scheme]}".replace("\n", "\r")))
    assert work.rows(INHIBIT) == [(relation, argument, 2) for relation, argument, _ in UNDONE]


def test_tuple_tables(work):
    saved = (
        "\ufeffMy counts;;;\r\nVerb;Relation;Argument;Frequency\r\nInhibit;obj;growth;3e+00\r\ninhibit;OBJ;growth;2\r\n"
    )
    work.db.ingest(work.file("a.csv", saved), work.file("b.tsv", "verb\trelation\targument\nbind\tto\tDNA\n"))
    assert work.rows("FROM verb_arguments ORDER BY ALL") == [
        ("a", "inhibit", "OBJ", "growth", 5),
        ("b", "bind", "TO", "dna", 1),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", conllu(ACTIVE).replace("\t_\n", "\n", 1), "line 1: is no CoNLL-U line"),
        ("a.conllu", conllu(ACTIVE.replace("/2/obj", "/9/obj")), "line 3: the head '9'"),
        ("a.conllu", conllu(ACTIVE.replace("/0/", "/1/")), "form a circle"),
        ("a.conllu", conllu(ACTIVE, ACTIVE).replace("\n\n", "\n"), "line 5: word 1 should be word 5"),
        ("a.txt", RASP["present"][:-20], "line 11: the relation dobj is cut short"),
        ("a.csv", "verb,relation,argument,frequency\nbind,OBJ,dna,-1\n", "line 2: the frequency '-1'"),
        ("a.csv", "verb,relation,argument\nbind,,dna\n", "line 2: the relation is empty"),
    ],
)
def test_bad_files(work, name, content, message):
    result = work.cli("ingest", work.file(name, content))
    assert result.exit_code == 1 and name in result.stderr and message in result.stderr


def test_comparing_counts(work):
    def table(name, *counts):
        rows = (
            f"see,{relation},x,{count}" for relation, count in zip(("SUBJ", "OBJ", "IN", "TO"), counts, strict=True)
        )
        return work.file(name, "\n".join(["verb,relation,argument,frequency", *rows]))

    work.db.ingest(table("a.csv", 1, 10, 100, 5))
    assert "needs two parsers" in work.cli("eval", "parsers").stderr
    work.db.ingest(table("b.csv", 1, 100, 10, 0))
    found = work.db.compare_parsers()
    assert found.counts["TO"] == (5, 0) and found.relations == 3
    assert math.isclose(found.pearson_r, 0.5) and math.isclose(found.p_value, 2 / 3)
    assert "OBJ,100,10,10.0" in work.cli("eval", "parsers", "b", "a", "--format", "csv").stdout
    assert work.cli("eval", "parsers", "a", "c").exit_code == 2


def test_parsers_are_compared_on_the_documents_that_they_share(work):
    work.db.ingest(work.file("other.conllu", conllu(ACTIVE)), work.documents("Zinc reduces pain."), lang="en")
    work.db.parse()
    found = work.db.compare_parsers("chunker", "other")
    assert (found.shared_documents, found.counts, found.pearson_r) == (1, {"SUBJ": (1, 1), "OBJ": (1, 1)}, None)


def test_scores_against_a_treebank(work):
    """The second tree is wrong on purpose, in one tag and one relation."""
    path = work.file("gold/a.conllu", conllu(ACTIVE, ACTIVE.replace("NN/2/obj", "JJ/2/xcomp")))
    tags = json.loads(work.cli("eval", "tags", path.parent, "--format", "json").stdout)
    assert [(row["right"], row["total"]) for row in tags] == [(7, 8), (8, 8), (7, 8), (6, 6)]
    tuples = json.loads(work.cli("eval", "tuples", path, "--format", "json").stdout)[0]
    assert (tuples["gold"], tuples["found"], tuples["right"], tuples["f1"]) == (3, 4, 3, 0.857)
