"""Every speed and memory benchmark, one after another: about an hour. Exits with 1 if a target is missed.

    uv run --extra spacy benchmarks/everything.py DATA WORDNET

It needs Link Grammar and spaCy's small English and German pipelines.
"""

import subprocess
import sys
from pathlib import Path


def main(data: Path, wordnet: Path) -> None:
    benchmarks: dict[str, list[object]] = {
        "speed.py": [data],
        "report_methods.py": [data, wordnet, "times"],
        "parsing.py": [data],
        "deep_parsing.py": [data],
        "compounds.py": [data, wordnet],
        "service.py": [data],
        "scale.py": [data],
    }
    missed = []
    for script, arguments in benchmarks.items():
        print(f"\n## {script}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(script), *map(str, arguments)]).returncode:
            missed.append(script)
    sys.exit(f"\nMissed a target, or failed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
