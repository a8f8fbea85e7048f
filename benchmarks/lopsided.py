"""Making a lopsided copy of a lexical sample."""

import random
import shutil
from collections import Counter
from pathlib import Path


def write_lopsided(sample: Path, target: Path, *, keep_commonest: bool) -> Path:
    """Cuts all senses of each term but one to a tenth. That one is the commonest, or else drawn by lot."""
    shutil.copytree(sample, target, copy_function=shutil.copyfile)
    lot = random.Random(0)
    for path in sorted(target.glob("*.arff")):
        lines = path.read_text(encoding="utf-8").split("\n")
        instances = [line for line in lines if line[:1].isdigit()]
        counts = Counter(line.rpartition(",")[2] for line in instances)
        kept = counts.most_common(1)[0][0] if keep_commonest else lot.choice(sorted(counts))
        chosen = [line for line in lines if not line[:1].isdigit()]
        for sense, count in sorted(counts.items()):
            of_sense = [line for line in instances if line.rpartition(",")[2] == sense]
            chosen += of_sense if sense == kept else lot.sample(of_sense, max(1, round(count / 10)))
        path.write_text("\n".join(chosen), encoding="utf-8")
    return target
