"""Times every feature, beside the peers: over an hour, with 25 GB of disk.

It needs the extras `spacy` and `cluster`, spaCy's small English pipeline, Link Grammar and WordNet 3.0.
"""

import compounds
import deep_parsing
import features
import parsing
import report_methods
import scale
import service
import speed
from bench import main

if __name__ == "__main__":
    main(
        __doc__,
        *speed.PARTS,
        *features.PARTS,
        report_methods.methods,
        parsing.chunker,
        deep_parsing.deep,
        compounds.compounds,
        service.service,
        *scale.PARTS,
    )
