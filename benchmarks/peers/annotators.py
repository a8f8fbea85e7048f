"""Times an annotator on texts, after loading. Runs in that annotator's own environment, and downloads nothing.

    annotators.py PEER NAMES.jsonl PIPELINES COUNT TEXTS.jsonl...

PIPELINES is the folder in which spaCy's en_core_web_sm is installed.
"""
# mypy: disable-error-code="import-not-found"

import json
import logging
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sized
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Any

TRAINING_TEXTS = 1000
DIMENSIONS = 300

Names = list[tuple[str, str, bool]]  # a concept, a term, and whether it is preferred
Annotate = Callable[[str], Sized]


def medcat(names: Names, texts: list[str]) -> Annotate:
    import numpy as np
    import pandas as pd
    from medcat.cat import CAT
    from medcat.config import Config
    from medcat.model_creation.cdb_maker import CDBMaker
    from medcat.vocab import Vocab

    config = Config()
    config.general.nlp.provider = "regex"
    config.general.spell_check = False
    rows = [(concept, term, "MSH", "P" if is_preferred else "A", "T000") for concept, term, is_preferred in names]
    frame = pd.DataFrame(rows, columns=["cui", "name", "ontologies", "name_status", "type_ids"])
    cdb = CDBMaker(config).prepare_csvs([frame])
    # Random vectors cost what trained ones do; only speed is measured here.
    vocab, random = Vocab(), np.random.default_rng(0)
    for word, seen in Counter(re.findall(r"\w+", " ".join(texts).lower())).most_common(50_000):
        vocab.add_word(word, seen, random.normal(size=DIMENSIONS))
    vocab.init_cumsums()
    cat = CAT(cdb, vocab, config)
    cat.trainer.train_unsupervised(texts[:TRAINING_TEXTS])
    return lambda text: cat.get_entities(text)["entities"]


def gilda(names: Names, texts: list[str]) -> Annotate:
    os.environ["PYSTOW_HOME"] = os.environ["ADEFT_HOME"] = str(Path.cwd())
    from gilda import Grounder, Term
    from gilda.ner import annotate
    from gilda.process import normalize

    grounder = Grounder(
        [
            Term(normalize(term), term, "MESH", concept, term, "name" if is_preferred else "synonym", "mesh")
            for concept, term, is_preferred in names
            if normalize(term).strip()
        ]
    )
    grounder.adeft_disambiguators, grounder.gilda_disambiguators = {}, {}  # they would be downloaded
    return lambda text: annotate(text, grounder=grounder)


def mmlite(names: Names, texts: list[str]) -> Annotate:
    from mmlite import MetaMapLite

    _write_umls(names)
    command = ["mmlite", "build-index", "--mrconso", "MRCONSO.RRF", "--mrsty", "MRSTY.RRF", "--out", "index"]
    subprocess.run(command, stdout=sys.stderr, check=True)
    annotate: Annotate = MetaMapLite(index_directory="index").process_text
    return annotate


def quickumls(names: Names, texts: list[str]) -> Annotate:
    import spacy

    # Its own steps would download the pipeline and NLTK's stop words. spaCy's stand in for the latter.
    stop_words = Path("corpora/stopwords/english")
    stop_words.parent.mkdir(parents=True)
    stop_words.write_text("\n".join(spacy.load("en_core_web_sm").Defaults.stop_words), encoding="utf-8")
    os.environ["NLTK_DATA"] = str(Path.cwd())
    from quickumls import QuickUMLS, install

    _write_umls(names)
    Path("index").mkdir()
    sys.argv[1:] = [".", "index", "--lowercase"]
    install.main()
    annotate: Annotate = QuickUMLS("index").match
    return annotate


def _write_umls(names: Names) -> None:
    cuis = {concept: f"C{number:07}" for number, concept in enumerate(dict.fromkeys(name[0] for name in names))}
    atoms = (
        f"{cuis[concept]}|ENG|{'P' if is_preferred else 'S'}|L|PF|S{n}|Y|A{n}||||MSH|MH|{concept}|{term}|0|N||\n"
        for n, (concept, term, is_preferred) in enumerate(names)
        if "|" not in term
    )
    Path("MRCONSO.RRF").write_text("".join(atoms), encoding="utf-8")
    Path("MRSTY.RRF").write_text("".join(f"{cui}|T047|B2|Disease or Syndrome|AT||\n" for cui in cuis.values()))


def _rows(path: str) -> list[Any]:
    with Path(path).open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def main(peer: str, names: str, pipelines: str, count: str, *files: str) -> None:
    logging.disable(logging.WARNING)  # MedCAT logs each name that it finds too short
    load = {"MedCAT": medcat, "gilda": gilda, "mmlite": mmlite, "QuickUMLS": quickumls}[peer]
    terms, corpora = [tuple(row.values()) for row in _rows(names)], [[row["text"] for row in _rows(f)] for f in files]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for path in Path(pipelines).glob("en_core_web_sm*"):  # and no other package from there
            Path(path.name).symlink_to(path)
        sys.path.append(folder)
        with redirect_stdout(sys.stderr):
            annotate = load(terms, corpora[0])
        for corpus in corpora:
            timed = corpus[:: max(1, len(corpus) // int(count))]
            started = time.process_time()
            mentions = sum(len(annotate(text)) for text in timed)
            seconds = time.process_time() - started
            print(json.dumps({"rate": len(timed) / seconds, "mentions": mentions / len(timed)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
