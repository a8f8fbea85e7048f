"""The UMLS files that are read, and their columns."""

import re
from pathlib import Path

from medsense.ingest.files import plain_name

# Each file's layouts, RRF first. They differ in their number of columns.
LAYOUTS = {
    "MRCONSO": ["CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS CVF"],
    "MRCON": ["CUI LAT TS LUI STT SUI STR LRL"],
    "MRSO": ["CUI LUI SUI SAB TTY CODE SRL"],
    "MRREL": [
        "CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR SUPPRESS CVF",
        "CUI1 REL CUI2 RELA SAB SL MG",
    ],
    "MRCOC": ["CUI1 AUI1 CUI2 AUI2 SAB COT COF COA CVF", "CUI1 CUI2 SOC COT COF COA"],
    "MRCXT": [
        "CUI SUI AUI SAB CODE CXN CXL RANK CXS CUI2 AUI2 HCD RELA XC CVF",
        "CUI SUI SAB CODE CXN CXL RANK CXS CUI2 HCD RELA XC",
    ],
    "MRHIER": ["CUI AUI CXN PAUI SAB RELA PTR HCD CVF"],
    "MRCUI": ["CUI1 VER REL RELA MAPREASON CUI2 MAPIN", "CUI1 VER REL CUI2 MAPIN"],
    "MRSTY": ["CUI TUI STN STY ATUI CVF", "CUI TUI STY"],
    "MRDEF": ["CUI AUI ATUI SATUI SAB DEF SUPPRESS CVF", "CUI SAB DEF"],
}


def umls_table(path: Path) -> str | None:
    """MRCONSO for `mrconso.rrf.gz`; None for a file that is not read."""
    found = re.fullmatch(r"(MR[A-Z]+)(\.RRF|\.TXT)?(\.AA)?", plain_name(path).name.upper())
    return found[1] if found and found[1] in LAYOUTS else None
