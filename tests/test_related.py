"""The SQL against a plain reading of section 3.3.2 of the MUCHMORE report."""

import random
from collections import Counter

import pytest
from samples import atom, citation, context, cooccurrence, descriptor, indexed, mesh, pubmed, relation

WORDS = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"]
CONCEPTS = [f"C{number}" for number in range(10)]


def reference(mentions, senses, links, window):
    """For each occurrence, count the related concepts in its context and take the majority."""
    decisions = {}
    for mention in mentions:
        votes = Counter()
        for other in mentions:
            if other["word"] != mention["word"] and other[window] == mention[window]:
                for sense in senses[mention["word"]]:
                    for concept in senses[other["word"]]:
                        votes[sense] += sum((sense, concept) in pairs for pairs in links)
        ranked = [*votes.most_common(2), (None, 0), (None, 0)]
        only = senses[mention["word"]][0] if len(senses[mention["word"]]) == 1 else None
        decisions[mention["place"]] = only or (ranked[0][0] if ranked[0][1] > ranked[1][1] else None)
    return decisions


def generate(work, lot):
    senses = {word: lot.sample(CONCEPTS, lot.choice([1, 1, 2, 3])) for word in WORDS}
    direct, siblings, coindexed = ({tuple(lot.sample(CONCEPTS, 2)) for _ in range(8)} for _ in range(3))
    work.file("u/MRCONSO.RRF", "".join(atom(concept, word) for word in WORDS for concept in senses[word]))
    work.file("u/MRREL.RRF", "".join(relation(a, "RO", b) for a, b in sorted(direct)))
    work.file("u/MRCXT.RRF", "".join(context(a, "SIB", b) for a, b in sorted(siblings)))
    work.file("u/MRCOC.RRF", "".join(cooccurrence(a, b) for a, b in sorted(coindexed)))
    links = {
        "mrrel": direct | {(b, a) for a, b in direct},
        "mrcxt": siblings,
        "mrcoc": coindexed | {(b, a) for a, b in coindexed},
    }
    mentions, documents = [], []
    for doc in range(1, 13):
        text, subdomain = "", lot.choice("xyz")
        for sentence in range(lot.randint(1, 3)):
            text += "Then"
            for word in lot.choices(WORDS, k=lot.randint(1, 3)):
                windows = {"sentence": (doc, sentence), "document": doc, "subdomain": subdomain}
                mentions.append({"word": word, "place": (str(doc), len(text) + 1), **windows})
                text += f" {word}"
            text += ". "
        documents.append({"text": text, "subdomain": subdomain})
    work.db.ingest(work.folder / "u", work.documents(*documents))
    return mentions, senses, links


@pytest.mark.parametrize("seed", range(4))
def test_sql_equals_the_algorithm(work, seed):
    mentions, senses, links = generate(work, random.Random(seed))
    for window in ("sentence", "document", "subdomain"):
        for sources in (list(links), [list(links)[seed % 3]]):
            work.db.wsd(method="related", window=window, sources=sources)
            rows = work.rows("SELECT doc_id, start_char, concept_id FROM annotations")
            expected = reference(mentions, senses, [links[source] for source in sources], window)
            assert {(doc_id, start): concept for doc_id, start, concept in rows} == expected

    doc_id, start = next(m["place"] for m in mentions if len(senses[m["word"]]) > 1 and expected[m["place"]])
    explained = work.db.explain(doc_id, start)
    totals = Counter()
    for evidence in explained.evidence:
        totals[evidence.concept_id] += evidence.score
    assert totals.most_common(1)[0][0] == explained.concept_id == expected[doc_id, start]


@pytest.fixture
def mesh_work(work):
    records = [
        descriptor("D000001", "C01", "Infections"),
        descriptor("D000002", "C01.1", "Common Cold", "Cold"),
        descriptor("D000003", "C01.2", "Measles"),
        descriptor("D000004", "G01", "Cold Temperature", "Cold"),
        descriptor("D000005", "C26", "Frostbite"),
    ]
    texts = ["A cold and infections.", "A cold and measles.", "The cold and frostbite.", "A cold, frostbite, measles."]
    background = work.file("p.xml", pubmed(citation(99, after=indexed("D000004", "D000005"))))
    work.db.ingest(work.file("d.xml", mesh(*records)), background, work.documents(*texts))
    return work


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ("mrrel", ["D000002", None, None, None]),
        ("mrcxt", ["D000002", "D000002", None, "D000002"]),
        ("mrcoc", [None, None, "D000004", "D000004"]),
        ("mrrel,mrcxt,mrcoc", ["D000002", "D000002", "D000004", None]),
    ],
)
def test_what_the_sources_mean_for_mesh(mesh_work, sources, expected):
    mesh_work.db.wsd(method="related", window="document", sources=sources)
    assert mesh_work.senses("cold") == dict(zip("1234", expected, strict=True))


def test_a_definition_holds_for_this_method_too(mesh_work):
    mesh_work.db.wsd(method="related")
    found = mesh_work.db.annotate(["Common cold (CC). CC.", "A cooled object leak detector (COLD). COLD."])
    assert [(each.document, each.concept_id) for each in found] == [(0, "D000002")] * 3


def test_table_2(mesh_work):
    counts = mesh_work.db.wsd(method="related", window="sentence")
    assert {(count.stage, count.senses): count.mentions for count in counts} == {
        ("before", 1): 5,
        ("before", 2): 4,
        ("after", 1): 8,
        ("after", 2): 1,
    }


def test_a_cascade_hands_on_what_is_undecided(mesh_work):
    mesh_work.db.wsd(method="related,auto", window="document")
    methods = mesh_work.column("SELECT method FROM annotations WHERE text = 'cold' ORDER BY doc_id")
    assert methods == ["related", "related", "related", "auto"]
