"""Times pubmed_parser on PubMed XML files, after loading. It writes nothing. Runs in its own environment."""

import json
import sys
import time

import pubmed_parser

if __name__ == "__main__":
    started = time.process_time()
    records = sum(1 for path in sys.argv[1:] for _ in pubmed_parser.parse_medline_xml(path))
    print(json.dumps({"items": records, "seconds": time.process_time() - started}))
