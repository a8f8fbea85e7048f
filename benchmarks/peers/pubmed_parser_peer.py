"""Prints pubmed_parser's records per CPU second, for each of some passes: PASSES FILE.... It writes nothing."""

import sys
import time

import pubmed_parser

if __name__ == "__main__":
    for _ in range(int(sys.argv[1])):
        started = time.process_time()
        records = sum(1 for path in sys.argv[2:] for _ in pubmed_parser.parse_medline_xml(path))
        print(records / (time.process_time() - started))
