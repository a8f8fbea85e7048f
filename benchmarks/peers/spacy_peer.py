"""Prints the CPU seconds of spaCy's small English pipeline on a JSON list of texts: to tag, then to tag and parse."""

import json
import sys
import time
from pathlib import Path

import spacy

if __name__ == "__main__":
    texts = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    for unused in (["ner", "parser"], ["ner"]):
        pipeline = spacy.load("en_core_web_sm", exclude=unused)
        started = time.process_time()
        for _ in pipeline.pipe(texts, batch_size=64):
            pass
        print(time.process_time() - started)
