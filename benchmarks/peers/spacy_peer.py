"""Times spaCy's small English pipeline on a JSON list of texts, after loading: tags alone, then tags and trees."""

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
        documents = sum(1 for _ in pipeline.pipe(texts, batch_size=64))
        print(json.dumps({"items": documents, "seconds": time.process_time() - started}))
