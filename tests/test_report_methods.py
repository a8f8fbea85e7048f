"""Sections 3.2, 3.3.1 and 3.4 to 3.6 of the MUCHMORE report, with its worked examples."""

import random
from collections import Counter
from math import log

import pytest
from samples import atom, citation, descriptor, mesh, pubmed
from wordnet_samples import germanet

from medsense import MedsenseError, UsageError

METASTASE = (
    "C0027627|Metastase|de",
    "C0036525|Metastase|de",
    "C0027627|metastasis|en",
    "C0036525|secondary|en",
    "C0036525|spread|en",
    "C1|spread|en",
)


def evidence(work, *arguments, **options):
    return {(e.concept_id, e.detail): e.score for e in work.db.explain(*arguments, **options).evidence}


def translated(*pairs):
    for number, (german, english) in enumerate(pairs):
        yield {"id": f"de{number}", "lang": "de", "text": german, "translation_of": f"en{number}"}
        yield {"id": f"en{number}", "lang": "en", "text": english}


def test_bilingual_needs_one_sense_and_an_unambiguous_term(work):
    english = ("A metastasis.", "It is secondary.", "A secondary metastasis.", "The spread.", "Nothing.")
    work.db.ingest(work.terms(*METASTASE), work.documents(*translated(*(("Eine Metastase.", e) for e in english))))
    work.db.wsd(method="bilingual")
    assert work.senses("Metastase") == {"de0": "C0027627", "de1": "C0036525", "de2": None, "de3": None, "de4": None}
    assert evidence(work, "de0") == {("C0027627", "metastasis"): 1}


@pytest.mark.parametrize("layout", ["pubmed", "aligned", "muchmore", "two corpora"])
def test_bilingual_works_both_ways_on_every_kind_of_pair(work, layout):
    english, german = "Cancer in the aging.", "Krebs: das Altern überall."
    original = f"<Language>ger</Language><VernacularTitle>{german}</VernacularTitle>"
    files = {
        "pubmed": {"p.xml": pubmed(citation(7, english, inside=original))},
        "aligned": {"a.en": f"\n{english}\n\n", "a.de": f"\r\n{german}"},
        "muchmore": {"en/Chirurg.001.eng.abstr": english, "de/Chirurg.001.ger.abstr": german.encode("latin-1")},
    }
    pair = list(translated((german, english)))
    paths = [work.file(name, content) for name, content in files.get(layout, {}).items()]
    paths = paths or [work.documents(document, name=document["lang"]) for document in pair]
    terms = ("A|Krebs|de", "B|Krebs|de", "A|cancer|en", "C|aging|en", "D|aging|en", "D|Altern|de")
    work.db.ingest(work.terms(*terms), *paths)
    work.db.wsd(method="bilingual")
    assert dict(work.rows("SELECT text, concept_id FROM annotations WHERE senses = 2")) == {"Krebs": "A", "aging": "D"}
    assert sorted(work.column("SELECT text FROM documents")) == [english, german]


def test_files_of_unequal_length_are_not_aligned(work):
    work.file("a.de", "Eins.\n")
    with pytest.raises(MedsenseError, match=r"a\.en has 2 lines and a\.de has 1"):
        work.db.ingest(work.file("a.en", "One.\nTwo.\n"))


def test_the_annotated_muchmore_corpus_brings_its_candidates(work):
    def annotated(words, *terms):
        tokens = "".join(f'<token id="w{n}" pos="NN">{word}</token>' for n, word in enumerate(words.split(), 1))
        marks = "".join(
            f'<umlsterm from="w{first}" to="w{last}">' + "".join(f'<concept cui="{c}"/>' for c in cuis) + "</umlsterm>"
            for first, last, *cuis in terms
        )
        sentence = f"<sentence><umlsterms>{marks}</umlsterms><text>{tokens}</text></sentence>"
        return f'<?xml version="1.0" encoding="ISO-8859-1"?><document>{sentence}</document>'.encode("latin-1")

    suffix = "abstr.chunkmorph.annotated.xml"
    work.file(f"m/Onkologe.1.ger.{suffix}", annotated("Späte Metastase .", (2, 2, "C1", "C2")))
    work.file(f"m/Onkologe.1.eng.{suffix}", annotated("Late metastasis .", (1, 2, "C1"), (2, 2, "C2")))
    work.file(f"m/Onkologe.2.eng.{suffix}", "")
    assert "which is empty" in work.db.ingest(work.folder / "m").skipped[0][1]
    work.db.wsd(method="bilingual")
    assert work.senses("Metastase") == {"Onkologe.1:de": "C1"}
    assert set(work.column("SELECT subdomain FROM documents")) == {"Onkologe"}


def test_collocations_with_pressure(work):
    names = {
        "C0033095": ("pressure", "T081"),
        "C0460139": ("pressure", "T061"),
        "C0234222": ("pressure", "T042"),
        "C1": ("mean pressure", "T081"),
        "C2": ("arterial pressure", "T042"),
        "C3": ("peer pressure", "T054"),
        "C4": ("orthostatic pressure", "T061 T042"),
    }
    work.file("u/MRCONSO.RRF", "".join(atom(cui, name) for cui, (name, _) in names.items()))
    types = (f"{cui}|{tui}|A1|Type {tui}|AT1||\n" for cui, (_, tuis) in names.items() for tui in tuis.split())
    work.file("u/MRSTY.RRF", "".join(types))
    texts = ("The mean pressure.", "Arterial pressure.", "Peer pressure.", "Orthostatic pressure.", "A pressure.")
    work.db.ingest(work.folder / "u", work.documents(*texts))
    work.db.wsd(method="collocation")
    assert work.senses("pressure") == {"1": "C0033095", "2": "C0234222", "3": None, "4": None, "5": None}
    assert work.senses("mean pressure") == {"1": "C1"}
    assert evidence(work, "1", "pressure") == {("C0033095", "Type T081, as mean pressure"): 1}
    assert [each.concept_id for each in work.db.annotate("Arterial pressures.")] == ["C2", "C0234222"]


def test_mesh_trees_stand_in_for_semantic_types(work):
    records = [
        ("D1", "G01.374", "Pressure"),
        ("D2", "G09.330.100", "Pressure"),
        ("D3", "G09.330.200", "Blood Pressure"),
    ]
    work.db.ingest(work.file("m.xml", mesh(*(descriptor(*r) for r in records))), work.documents("Low blood pressure."))
    work.db.wsd(method="collocation")
    assert work.senses("pressure") == {"1": "D2"}


@pytest.fixture(scope="module")
def domains(new_workspace):
    work = new_workspace()
    synsets = {
        "prison": "Zelle Gefängniszelle",
        "living": "Zelle",
        "death": "Todeszelle",
        "body": "Körperzelle",
        "family": "Geschlecht Haus",
        "gender": "Geschlecht Sexus",
        "female": "Weiblichkeit",
    }
    wordnet = germanet(work, synsets, [("death", "prison"), ("body", "living"), ("female", "gender")])
    words = {
        "medicine": "Zelle Zelle Zelle Körperzelle Körperzelle Geschlecht Geschlecht Weiblichkeit Weiblichkeit",
        "law": "Zelle Zelle" + " Todeszelle" * 3,
        "sport": "Tor",
    }
    texts = {domain: " ".join(f"Die {word} ist da." for word in listed.split()) for domain, listed in words.items()}
    documents = ({"id": domain, "subdomain": domain, "lang": "de", "text": text} for domain, text in texts.items())
    work.db.ingest(wordnet, work.documents(*documents))
    return work


@pytest.mark.parametrize(
    ("formula", "in_medicine", "in_law", "geschlecht"),
    [("3.2", None, None, None), ("3.3", "living", "living", None), ("3.4", "living", "prison", "gender")],
)
def test_domain_relevance_of_zelle_and_geschlecht(domains, formula, in_medicine, in_law, geschlecht):
    domains.db.wsd(method="domain", formula=formula)
    chosen = [*domains.senses("Zelle").items(), *(("g", sense) for sense in domains.senses("Geschlecht").values())]
    expected = {"medicine": in_medicine, "law": in_law, "g": geschlecht}
    assert dict(chosen) == {key: sense and f"germanet-{sense}" for key, sense in expected.items()}


def test_domain_scores_follow_the_formulas(domains):
    domains.db.wsd(method="domain")
    assert evidence(domains, "law", "Zelle") == pytest.approx(
        {
            ("germanet-living", "Zelle"): log(2) * log(3 / 2),
            ("germanet-prison", "Zelle"): log(2) * log(3 / 2) / 2,
            ("germanet-prison", "Todeszelle"): log(3) * log(3) / 2,
        }
    )
    assert domains.db.annotate("Die Zelle ist da.", lang="de", subdomain="law")[0].concept_id == "germanet-prison"


def test_text_outside_the_named_domains_goes_by_the_first(domains):
    domains.db.wsd(method="domain", domains="medicine,sport")
    assert domains.senses("Zelle") == {"medicine": "germanet-living", "law": "germanet-living"}
    with pytest.raises(UsageError, match="no corpus or subdomain is called 'art'"):
        domains.db.wsd(method="domain", domains="law,art")


@pytest.fixture(scope="module")
def eingriff(new_workspace):
    work = new_workspace()
    texts = {
        "asked": "In dem Fall sind korrigierende Eingriffe nur eingeschränkt möglich.",
        "surgery": "Hier sind korrigierende Operationen nicht eingeschränkt möglich.",
        "politics": "Dort waren verbale Interventionen nicht eingeschränkt erlaubt.",
        "edge": "Eingriffe helfen.",
    }
    documents = ({"id": name, "subdomain": name, "lang": "de", "text": text} for name, text in texts.items())
    synsets = {"460326": "Operation Eingriff", "388935": "Eingriff Intervention Eingreifen"}
    work.db.ingest(germanet(work, synsets), work.documents(*documents))
    return work


@pytest.mark.parametrize(
    ("options", "sense"),
    [
        ({}, "germanet-460326"),
        ({"context": 5}, "germanet-460326"),
        ({"k": 2}, None),
        ({"train": "politics"}, "germanet-388935"),
        ({"train": "asked"}, None),  # its own instances are left out
        ({"min_pattern": 4}, None),
        ({"words": "content"}, "germanet-388935"),  # without nur and nicht, the nearest is identical
    ],
)
def test_instances_of_eingriff(eingriff, options, sense):
    eingriff.db.wsd(method="instance", **options)
    assert eingriff.senses("Eingriffe") == {"asked": sense, "edge": None}


def test_instances_are_explained_and_exported(eingriff, tmp_path):
    eingriff.db.wsd(method="instance")
    [(concept, neighbour)] = evidence(eingriff, "asked")
    assert concept == "germanet-460326" and neighbour.endswith("_ nicht")
    assert eingriff.cli("export", tmp_path / "sets", "--format", "arff", "--term", "eingriffe").exit_code == 0
    header, data = (tmp_path / "sets" / "eingriffe_AN-.arff").read_text(encoding="utf-8").split("@data\n")
    assert '@attribute "sense" {"germanet-388935","germanet-460326"}' in header
    assert len(data.splitlines()) == 4


def nearest(own, training, senses, k):
    """The report's algorithm, read plainly."""
    distances = [
        (sum(a != b for a, b in zip(own[1], attributes, strict=True)), sense)
        for pattern, attributes, sense in training
        if pattern == own[0] and sense in senses and attributes != own[1]
    ]
    radius = sorted(distances)[:k][-1][0] if distances else 0
    ranked = [*Counter(sense for distance, sense in distances if distance <= radius).most_common(2), *[(None, 0)] * 2]
    return ranked[0][0] if ranked[0][1] > ranked[1][1] else None


@pytest.mark.parametrize(("size", "k"), [(3, 1), (3, 4), (5, 1), (5, 3), (5, 9)])
def test_instance_sql_equals_the_algorithm(work, size, k):
    lot, senses = random.Random(size * k), {"plant": "AB", "tree": "A", "factory": "B", "mill": "BC", "grinder": "C"}
    slots = (["the", "a", "this"], ["big", "old", "new"], list(senses), ["in", "of", "on"], ["it", "them", "us"])
    sentences = [[lot.choice(words) for words in slots] for _ in range(90)]
    terms = (f"{sense}|{word}|en" for word in senses for sense in senses[word])
    work.db.ingest(work.terms(*terms), work.documents(*(f"See {' '.join(words)}." for words in sentences)))
    work.db.wsd(method="instance", context=size, k=k)
    contexts = {}
    for doc_id, lemmas, tags in work.rows(
        "SELECT doc_id, list(lemma ORDER BY start_char), list(tag[1] ORDER BY start_char) FROM tokens GROUP BY 1"
    ):
        places = range(3 - size // 2, 4 + size // 2)
        pattern = tuple(tags[place] if tags[place] in "NVJ" else "-" for place in places)
        contexts[doc_id] = lemmas[3], (pattern, tuple(lemmas[place] for place in places if place != 3))
    training = {(*context, sense) for word, context in contexts.values() for sense in senses[word]}
    expected = {d: nearest(own, training, senses[word], k) for d, (word, own) in contexts.items() if senses[word][1:]}
    assert dict(work.rows("SELECT doc_id, concept_id FROM annotations WHERE senses > 1")) == expected
    assert any(expected.values())


def test_cascades_and_the_conjunction(work):
    pairs = list(translated(("Eine Metastase.", "It is secondary."), ("Eine Metastase.", "A metastasis.")))
    others = [
        {"id": "alone", "lang": "de", "text": "Metastase, Absiedlung, Absiedlung."},
        {"id": "other", "lang": "de", "subdomain": "sport", "text": "Das Tor."},
    ]
    work.db.ingest(work.terms(*METASTASE, "C0027627|Absiedlung|de"), work.documents(*pairs, *others))
    spread, secondary = "C0027627", "C0036525"
    for method, expected in {
        "bilingual,domain": [(spread, "domain"), (secondary, "bilingual"), (spread, "bilingual")],
        "domain,bilingual": [(spread, "domain")] * 3,
        "bilingual+domain": [(spread, "domain"), (None, None), (spread, "bilingual+domain")],
        "bilingual+domain,bilingual": [(spread, "domain"), (secondary, "bilingual"), (spread, "bilingual+domain")],
    }.items():
        work.db.wsd(method=method)
        assert (
            work.rows("SELECT concept_id, method FROM annotations WHERE text = 'Metastase' ORDER BY doc_id") == expected
        )
