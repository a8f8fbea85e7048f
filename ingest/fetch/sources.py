"""What `cli fetch` can download, from where, and on whose terms."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from medsense.ingest.fetch.client import Client, NotFoundError
from medsense.ingest.fetch.eutils import EUtilities
from medsense.schema.errors import MedsenseError, UsageError

_MESH = "nlmpubs.nlm.nih.gov/projects/mesh"
_PUBMED = "ftp.ncbi.nlm.nih.gov/pubmed"
_PUBMED_TERMS = "PubMed: courtesy of the U.S. National Library of Medicine. Publishers may hold copyright in abstracts."


@dataclass(frozen=True)
class Request:
    source: str
    which: str | None  # a query, a range of files or a year
    folder: Path
    limit: int | None = None
    email: str | None = None
    mirror: str | None = None
    tell: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Downloadable:
    download: Callable[[Client, Request], list[Path]]
    terms: str


def _mesh(client: Client, request: Request) -> list[Path]:
    """The newest year, unless one is named."""
    if request.which and not re.fullmatch("[0-9]{4}", request.which):
        raise UsageError(f"mesh takes a year, not {request.which!r}.")
    this_year = date.today().year
    years = [int(request.which)] if request.which else [this_year + 1, this_year, this_year - 1]
    for year in years:
        for place in ("MESH_FILES", year):
            try:
                descriptors = client.download(f"{_MESH}/{place}/xmlmesh/desc{year}.xml", request.folder)
            except NotFoundError:
                continue
            return [descriptors, client.download(f"{_MESH}/{place}/xmlmesh/supp{year}.xml", request.folder)]
    raise MedsenseError(f"Found no MeSH for {', '.join(map(str, years))} at {client.url(_MESH)}.")


def _query(client: Client, request: Request) -> list[Path]:
    if not request.which:
        raise UsageError('pubmed needs a query, such as "common cold"[mh].')
    return [EUtilities(client, request.email, request.tell).download(request.which, request.limit, request.folder)]


def _numbered(place: str) -> Callable[[Client, Request], list[Path]]:
    def download(client: Client, request: Request) -> list[Path]:
        wanted = re.fullmatch("all|([0-9]+)(?:-([0-9]+))?", request.which or "")
        if not wanted:
            raise UsageError(f"{request.source} needs the files' numbers, such as 1-10, or all.")
        listed = set(re.findall(r"(pubmed\d\dn(\d{4})\.xml\.gz)", client.text(f"{_PUBMED}/{place}/")))
        numbers = sorted(int(number) for _, number in listed)
        low, high = (int(wanted[1]), int(wanted[2] or wanted[1])) if wanted[1] else (0, max(numbers, default=0))
        paths = []
        for name in sorted(name for name, number in listed if low <= int(number) <= high):
            md5 = re.search(r"\b[0-9a-fA-F]{32}\b", client.text(f"{_PUBMED}/{place}/{name}.md5"))
            if not md5:
                raise MedsenseError(f"{name}.md5 holds no checksum.")
            paths.append(client.download(f"{_PUBMED}/{place}/{name}", request.folder, md5[0]))
        if not paths:
            there = f"It has {numbers[0]} to {numbers[-1]}." if numbers else "It lists none."
            raise MedsenseError(f"{client.url(_PUBMED)}/{place}/ has no file numbered {request.which}. {there}")
        return paths

    return download


def _file(address: str) -> Callable[[Client, Request], list[Path]]:
    def download(client: Client, request: Request) -> list[Path]:
        if request.which:
            raise UsageError(f"{request.source} takes no further argument.")
        return [client.download(address, request.folder)]

    return download


SOURCES = {
    "mesh": Downloadable(
        _mesh,
        "MeSH: free, courtesy of the U.S. National Library of Medicine. Credit NLM, imply no endorsement, "
        "and state the version or keep it current.",
    ),
    "pubmed": Downloadable(_query, _PUBMED_TERMS),
    "baseline": Downloadable(_numbered("baseline"), _PUBMED_TERMS),
    "updates": Downloadable(_numbered("updatefiles"), _PUBMED_TERMS),
    "cooccurrences": Downloadable(
        _file("data.lhncbc.nlm.nih.gov/public/ii/information/MRCOC/summary_CoOccurs_2024.txt.gz"),
        "MEDLINE co-occurrences (about 1.6 GB): courtesy of the U.S. National Library of Medicine, on NLM's terms.",
    ),
    "oewn": Downloadable(_file("en-word.net/static/english-wordnet-2025.xml.gz"), "Open English WordNet: CC BY 4.0."),
    "odenet": Downloadable(
        _file("github.com/hdaSprachtechnologie/odenet/releases/download/v1.4/odenet-1.4.tar.xz"),
        "OdeNet: CC BY-SA 4.0.",
    ),
    "lrnom": Downloadable(
        _file("data.lhncbc.nlm.nih.gov/public/lsg/lexicon/2026/release/LEX_DOC/LRNOM"),
        "SPECIALIST Lexicon: free, from NLM. Pass it on only with its terms, naming the release and any changes.",
    ),
}


def download(request: Request) -> list[Path]:
    if request.source not in SOURCES:
        raise UsageError(f"Unknown source {request.source!r}. Choose from {', '.join(SOURCES)}.")
    request.tell(SOURCES[request.source].terms)
    request.folder.mkdir(parents=True, exist_ok=True)
    with Client(request.mirror or os.environ.get("MEDSENSE_MIRROR")) as client:
        return SOURCES[request.source].download(client, request)
