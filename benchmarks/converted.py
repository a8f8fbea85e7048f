"""Data sets in formats of their own, rewritten in ones that `cli ingest` reads."""

import csv
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree


def masc_as_jsonl(archive: Path, target: Path) -> Path:
    """MASC's tagged files without the tags; the genre is the subdomain."""
    with target.open("w", encoding="utf-8") as file:
        for name, content in _members(archive, r".*/.*/.*\.txt"):
            text = re.sub(r"_\S+", "", content.decode(errors="replace")).replace("\n", "\n\n")
            print(json.dumps({"id": name, "lang": "en", "subdomain": Path(name).parent.name, "text": text}), file=file)
    return target


def semeval2013_as_senseval(folder: Path, target: Path) -> Path:
    """The German nouns of SemEval-2013 that have a WordNet 3.0 synset."""
    with (folder / "gold.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["wn30"]]
    gold = {(row["id"].split(".")[0], row["token"]): row for row in rows}
    corpus, keys = etree.Element("corpus", lang="de"), []
    for name, content in _members(folder / "semeval2013-naf.tar.xz", r".*/de/.*\.naf"):
        text, last = etree.SubElement(corpus, "text", id=Path(name).stem), None
        for word in etree.fromstring(content).iter("wf"):
            if word.get("sent") != last:
                sentence, last = etree.SubElement(text, "sentence"), word.get("sent")
            if row := gold.get((text.get("id"), word.get("id"))):
                etree.SubElement(sentence, "instance", id=row["id"], lemma=row["lemma"], pos="NOUN").text = word.text
                keys.append(f"{row['id']} {' '.join(re.findall('[0-9]{8}-n', row['wn30']))}\n")
            else:
                etree.SubElement(sentence, "wf").text = word.text
    target.mkdir()
    (target / "semeval2013.data.xml").write_bytes(etree.tostring(corpus))
    (target / "semeval2013.gold.key.txt").write_text("".join(keys), encoding="utf-8")
    return target


def from_archive(archive: Path, name: str, folder: Path) -> Path:
    (folder / name).write_bytes(next(_members(archive, rf"(.*/)?{re.escape(name)}"))[1])
    return folder / name


def _members(archive: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(archive) as files:
        for member in files:
            if re.fullmatch(pattern, member.name) and (file := files.extractfile(member)):
                yield member.name, file.read()
