import pytest
from wordnet_samples import PRINCETON_NOUNS, germanet, lmf, princeton

from medsense import MedsenseError, UsageError

ILI_MAP = "i1\t00000020-n\ni2\t00000030-n\ni3\t00000010-v\ni4\t00000020-v\n"
TEXTS = ("The guard locked the prisoner in a cell.", "The nucleus lies in the cell, inside its membrane.")


def test_princeton_files(work):
    work.db.ingest(princeton(work))
    assert work.rows("SELECT name, source FROM concepts WHERE concept_id = '00000030-n'") == [
        ("cell, prison cell", "pwn30")
    ]
    assert dict(work.rows("SELECT ancestor_id, distance FROM ancestors WHERE concept_id = '00000050-n'")) == {
        "00000020-n": 1,
        "00000010-n": 2,
    }
    assert work.rows("FROM stored.wordnet_derivations") == [("operation", "operate")]
    keys = dict(work.rows("FROM stored.wordnet_aliases"))
    assert (keys["cell%1:06:01::"], keys["icy%5:00:00:cold:01"]) == ("00000030-n", "00000020-a")


def test_languages_join_by_the_interlingual_index(work):
    gn = germanet(work, {"s1": "Knast", "s2": "Anstalt"}, [("s1", "s2")])
    record = '<iliRecord lexUnitId="ls1Knast" ewnRelation="synonym" pwn30Id="ENG30-00000030-n"/>'
    work.file("gn/interLingualIndex_DE-EN.xml", f"<interLingualIndex>{record}</interLingualIndex>")
    work.db.ingest(
        princeton(work),
        gn,
        work.file("ili-map-pwn30.tab", ILI_MAP),
        work.file(
            "ode.xml",
            lmf("odenet", "de", ("1", "i1", None, "Zelle"), ("2", "in", None, "Neu"), ("3", "in", None, "Alt")),
        ),
        work.file("wn-deu.tab", "# Test\tdeu\turl\tlicence\r\n\r\n00000020-v\tdeu:lemma\tentfernen\r\n"),
    )
    german = dict(work.rows("SELECT term, name FROM terms JOIN concepts USING (concept_id) WHERE lang = 'de'"))
    # The verbs' offsets are shifted against the map's, as in Debian's build.
    assert german == {
        "Zelle": "cell",
        "Knast": "cell, prison cell",
        "entfernen": "take out",
        **{word: word for word in ("Anstalt", "Neu", "Alt")},
    }
    assert "germanet-s2" in work.column("SELECT ancestor_id FROM ancestors WHERE concept_id = '00000030-n'")


def test_lmf_wordnets_join_without_a_map_and_may_have_cycles(work):
    english = lmf("oewn", "en", ("1", "i1", "2", "cell"), ("2", "i2", "1", "unit"))
    work.db.ingest(work.file("a.xml", english), work.file("b.xml", lmf("odenet", "de", ("7", "i1", None, "Zelle"))))
    assert sorted(work.column("SELECT term FROM terms WHERE concept_id = 'oewn-1'")) == ["Zelle", "cell"]
    assert sorted(work.rows("FROM ancestors")) == [("oewn-1", "oewn-2", 1), ("oewn-2", "oewn-1", 1)]
    assert dict(work.rows("FROM stored.wordnet_aliases"))["cell%1:08:01::"] == "oewn-1"


def test_a_word_has_a_medical_and_a_general_sense(work):
    work.db.ingest(work.terms("D1|cell"), work.documents(*TEXTS))
    work.db.wsd()
    medical = work.rows("FROM annotations ORDER BY ALL")
    work.db.ingest(princeton(work))
    assert work.db.info().out_of_date == []
    assert work.rows("FROM annotations ORDER BY ALL") == medical
    work.db.wsd()
    assert work.rows("FROM annotations ORDER BY ALL") == medical

    work.db.wsd(inventory="wordnet")
    assert work.senses("cell") == {"1": "00000030-n", "2": "00000020-n"}
    assert work.rows("SELECT * EXCLUDE (run) FROM run_annotations WHERE run = 'default' ORDER BY ALL") == medical
    assert work.db.explain("1", "cell").candidates[1].name == "cell, prison cell"
    assert work.db.annotate("A cell.", run="default")[0].concept_id == "D1"
    work.db.remove("dict")
    assert work.rows("FROM annotations") == []


def test_words_are_found_by_lemma_and_part_of_speech(work):
    work.db.ingest(princeton(work), work.documents("Surgeons took out the blood cells. They operated."))
    work.db.wsd()
    expected = [("took out", "00000022-v"), ("blood cells", "00000050-n"), ("operated", "00000012-v")]
    assert work.rows("SELECT text, concept_id FROM annotations ORDER BY start_char") == expected
    for _ in range(7):  # later calls go through the warm decider
        found = work.db.annotate("Surgeons took out the blood cells. They operated.")
        assert [(each.text, each.concept_id) for each in found] == expected


def test_one_vocabulary_as_the_inventory(work):
    odenet = work.file("ode.xml", lmf("odenet", "de", ("1", "i1", None, "Zelle")))
    work.db.ingest(germanet(work, {"s1": "Zelle"}), odenet, work.documents({"text": "Die Zellen.", "lang": "de"}))
    for inventory, concept in (("GermaNet", "germanet-s1"), ("odenet", "odenet-1")):
        work.db.wsd(inventory=inventory)
        assert work.rows("SELECT concept_id, senses FROM annotations") == [(concept, 1)]
    with pytest.raises(UsageError, match="medical, wordnet, germanet, odenet"):
        work.db.wsd(inventory="other")
    with pytest.raises(MedsenseError, match="no terminology"):
        work.db.wsd(inventory="medical")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data.noun", PRINCETON_NOUNS + "00000060 08 n 02 half 0\n", "data.noun, line 7: expected a synset"),
        ("a.tab", "00000020-n\tdeu:lemma\tZelle\nZelle\n", "a.tab, line 2: expected a synset"),
        ("a.xml", lmf("x", "en", ("1", "i1", None, "cell")).replace(' synset="x-1"', ""), "<Sense> has no synset"),
        ("ili-map-pwn31.tab", ILI_MAP, "another version"),
    ],
)
def test_bad_files_are_named(work, name, content, message):
    with pytest.raises(MedsenseError, match=message):
        work.db.ingest(work.file(name, content))
