"""Times MedCAT on texts, after loading. Runs in MedCAT's own environment: NAMES.csv COUNT TEXTS.jsonl...."""

import json
import logging
import re
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from medcat.cat import CAT
from medcat.config import Config
from medcat.model_creation.cdb_maker import CDBMaker
from medcat.vocab import Vocab

TRAINING_TEXTS = 1000
DIMENSIONS = 300


def read_texts(path: str) -> list[str]:
    with Path(path).open(encoding="utf-8") as file:
        return [json.loads(line)["text"] for line in file]


def main(names: str, count: int, corpora: list[list[str]]) -> None:
    texts = corpora[0]
    logging.disable(logging.WARNING)  # a line for each name that it finds too short
    config = Config()
    config.general.nlp.provider = "regex"
    config.general.spell_check = False
    cdb = CDBMaker(config).prepare_csvs([pd.read_csv(names, dtype=str, keep_default_na=False)])
    # Random vectors cost what trained ones do; only speed is measured here.
    vocab, random = Vocab(), np.random.default_rng(0)
    for word, seen in Counter(re.findall(r"\w+", " ".join(texts).lower())).most_common(50_000):
        vocab.add_word(word, seen, random.normal(size=DIMENSIONS))
    vocab.init_cumsums()
    cat = CAT(cdb, vocab, config)
    cat.trainer.train_unsupervised(texts[:TRAINING_TEXTS])

    for corpus in corpora:
        timed = corpus[:: max(1, len(corpus) // count)]
        started = time.process_time()
        for text in timed:
            cat.get_entities(text)
        print(json.dumps({"items": len(timed), "seconds": time.process_time() - started}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), [read_texts(path) for path in sys.argv[3:]])
