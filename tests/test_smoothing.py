import pytest
from samples import descriptor

TUPLES = "verb,relation,argument,frequency\ninhibit,OBJ,aspirin,6\ninhibit,SUBJ,aspirin,8\ninhibit,SUBJ,codeine,1\n"
# Aspirin is an analgesic and an acid; codeine only an analgesic.
MESH = [
    ("D1", "D01", "Analgesics"),
    ("D2", "D02", "Acids"),
    ("D3", "D01.1 D02.1", "Aspirin"),
    ("D4", "D01.2", "Codeines"),
    ("D5", "D01.3 D03.1", "Morphine"),
    ("D6", "D03", "Alkaloids"),
    ("D7", "D03.2", "Caffeine"),
]
WORDNET = """<LexicalResource><Lexicon id="w" language="en" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="aspirin" partOfSpeech="n"/><Sense id="s1" synset="w-1"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="caffeine" partOfSpeech="n"/><Sense id="s2" synset="w-2"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="drug" partOfSpeech="n"/><Sense id="s3" synset="w-3"/></LexicalEntry>
<Synset id="w-1" partOfSpeech="n"><SynsetRelation relType="hypernym" target="w-3"/></Synset>
<Synset id="w-2" partOfSpeech="n"><SynsetRelation relType="hypernym" target="w-3"/></Synset>
<Synset id="w-3" partOfSpeech="n"/>
</Lexicon></LexicalResource>"""


def mesh(work):
    return work.file(
        "desc.xml", f"<DescriptorRecordSet>{''.join(descriptor(*row) for row in MESH)}</DescriptorRecordSet>"
    )


def counts(work, argument):
    query = "SELECT taxonomy, relation, frequency FROM smoothed_counts('inhibit', $argument)"
    return {(taxonomy, relation): count for taxonomy, relation, count in work.rows(query, argument=argument)}


@pytest.fixture(scope="module")
def both(new_workspace):
    work = new_workspace()
    work.db.ingest(work.file("tuples.csv", TUPLES), mesh(work), work.file("wordnet.xml", WORDNET))
    return work


def test_only_zero_counts_are_recreated_and_a_count_is_divided_among_classes(both):
    found = counts(both, "Codeine")
    assert (found["mesh", "SUBJ"], found["mesh", "OBJ"]) == (1, 6 / 2)
    assert counts(both, "aspirin")["mesh", "SUBJ"] == 8


def test_an_unseen_noun_gets_the_mean_of_its_classes(both):
    found = counts(both, "morphine")
    assert (found["mesh", "SUBJ"], found["mesh", "OBJ"]) == ((8 / 2 + 1) / 2, 6 / 2 / 2)


def test_each_taxonomy_smooths_alone_and_both_pool_their_classes(both):
    objects = {taxonomy: count for (taxonomy, relation), count in counts(both, "caffeine").items() if relation == "OBJ"}
    assert objects == {"wordnet": 6, "both": 6 / 3 / 2}
    assert counts(both, "zorbamycin") == {}


def test_it_can_be_joined_to_a_table(both):
    query = """SELECT argument, s.frequency FROM (SELECT DISTINCT verb, argument FROM verb_arguments),
               smoothed_counts(verb, argument) s WHERE taxonomy = 'mesh' AND relation = 'OBJ' ORDER BY 1"""
    assert both.rows(query) == [("aspirin", 6), ("codeine", 3)]


def test_coverage(both):
    query = "SELECT taxonomy, nouns, type_coverage, token_coverage FROM taxonomy_coverage ORDER BY 1"
    assert both.rows(query) == [("both", 2, 1, 1), ("mesh", 2, 1, 1), ("wordnet", 2, 0.5, round(14 / 15, 4))]


def test_umls_classes_are_semantic_types_and_no_taxonomy_leaves_the_counts(work):
    work.db.ingest(work.file("tuples.csv", TUPLES))
    assert counts(work, "codeine") == {("none", "SUBJ"): 1}
    names = {"C0000001": "aspirin", "C0000002": "codeine"}
    atoms = (f"{cui}|ENG|P|L1|PF|S1|Y|A{cui}||||SRC|PT|1|{name}|0|N||\n" for cui, name in names.items())
    types = (f"{cui}|T121|A1|Pharmacologic Substance|AT1||\n" for cui in names)
    work.db.ingest(work.file("MRCONSO.RRF", "".join(atoms)), work.file("MRSTY.RRF", "".join(types)))
    assert counts(work, "codeine") == {("umls", "SUBJ"): 1, ("umls", "OBJ"): 6}
