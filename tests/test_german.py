import pytest
from samples import citation, descriptor, indexed, mesh, pubmed

TERMS = (
    "KNEE|Kniegelenk|de",
    "PAIN|Schmerz|de",
    "LOUSE|Nisse|de",
    "TABLE|Tisch|de",
    "WOUND|Wunde|de",
    "VESSEL|Gefäß|de",
    "IRON|Eisen|de",
    "ICE|Eis|de",
    "BRAIN|Hirn|de",
    "BRAIN|brain|en",
    "GLIOMA|brain tumor|en",
    "CARCINOMA|carcinoma|en",
    "BRONCHITIS|chronic bronchitis|en",
    "GIFT|gift|en",
)


@pytest.fixture(scope="module")
def german(new_workspace):
    work = new_workspace()
    work.db.ingest(work.terms(*TERMS))
    return work


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Starke Kniegelenkschmerzen.", [("Kniegelenk", "KNEE"), ("schmerzen", "PAIN")]),
        ("KNIEGELENKSSCHMERZ", [("KNIEGELENKS", "KNEE"), ("SCHMERZ", "PAIN")]),
        ("Die Wundheilung.", [("Wund", "WOUND")]),
        ("Gefaessverletzung, Gefäßwand", [("Gefaess", "VESSEL"), ("Gefäß", "VESSEL")]),
        ("Ergebnisse kasuistischer Art. Ein Gift.", []),
        ("Ein Speichelgangkarzinom.", [("karzinom", "CARCINOMA")]),
        ("Bei chronischer Bronchitis.", [("chronischer Bronchitis", "BRONCHITIS")]),
        ("Die Hirntumoren.", [("Hirntumoren", "GLIOMA")]),
        ("Eisen im Eis.", [("Eisen", "IRON"), ("Eis", "ICE")]),
    ],
)
def test_german_mentions(german, text, expected):
    found = german.db.annotate(text, lang="de")
    assert [(each.text, each.concept_id) for each in found] == expected
    assert all(text[each.start_char : each.end_char] == each.text and each.senses == 1 for each in found)


def test_the_parts_of_a_compound_are_negated_together(german):
    found = german.db.annotate("Keine Kniegelenkschmerzen, aber eine Wunde. Kein Eisen.", lang="de")
    assert [each.negated for each in found] == [True, True, False, True]


def test_english_text_and_indexing_decide_german_mentions(work):
    names = {"D000001": "Neoplasms", "D000002": "Crayfish", "D000003": "Rivers", "D000004": "Radiation"}
    records = [citation(n, "Neoplasms and radiation.", after=indexed("D000001", "D000004")) for n in range(1, 7)]
    records += [citation(n, "Crayfish in rivers.", after=indexed("D000002", "D000003")) for n in range(7, 12)]
    texts = ("Krebs und Strahlung.", "Der Krebs im Fluss.", "Etwas über Krebs.")
    work.db.ingest(
        work.file("m.xml", mesh(*(descriptor(ui, "", name) for ui, name in names.items()))),
        work.terms("D000001|Krebs|de", "D000002|Krebs|de", "D000003|Fluss|de", "D000004|Strahlung|de"),
        work.file("p.xml", pubmed(*records)),
        work.documents(*({"text": text, "lang": "de"} for text in texts)),
    )
    work.db.wsd(window="document")
    assert work.senses("Krebs") == {"1": "D000001", "2": "D000002", "3": "D000001"}
