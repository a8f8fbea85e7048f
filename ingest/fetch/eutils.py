"""PubMed records by query, through NCBI's E-utilities."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from lxml import etree
from xopen import xopen

from medsense.ingest.fetch.client import Client, PassingError
from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import progress

MOST_RESULTS = 9999  # of one search
BATCH = 500
_ADDRESS = "eutils.ncbi.nlm.nih.gov/entrez/eutils"
_REQUESTS_A_SECOND, _REQUESTS_A_SECOND_WITH_KEY = 3, 10
_FIRST_DAY = date(1700, 1, 1)
_HIGHEST_PMID = 999_999_999
_LETTERS = str.maketrans("0123456789", "ghijklmnop")


class EUtilities:
    def __init__(self, client: Client, email: str | None, tell: Callable[[str], None]) -> None:
        self._client, self._tell = client, tell
        key = os.environ.get("NCBI_API_KEY")
        given = {"email": email or os.environ.get("NCBI_EMAIL"), "api_key": key}
        self._always = {"db": "pubmed", "tool": "medsense"} | {name: value for name, value in given.items() if value}
        self._spacing = 1.05 / (_REQUESTS_A_SECOND_WITH_KEY if key else _REQUESTS_A_SECOND)
        self._next_request = 0.0

    def download(self, query: str, limit: int | None, folder: Path) -> Path:
        """One file for the query. Batches that an interrupted try has fetched are not fetched again."""
        ids = self._search(query, limit)
        if not ids:
            raise MedsenseError(f"PubMed finds nothing for {query!r}.")
        # No digits, which would give the file a place among the numbered update files.
        mark = hashlib.sha256(f"{limit} {query}".encode()).hexdigest()[:8].translate(_LETTERS)
        target = folder / f"pubmed-{'-'.join(re.findall('[a-z]+', query.lower()))[:40]}-{mark}.xml.gz"
        batches = folder / f".{target.name}.batches"
        batches.mkdir(exist_ok=True)
        paths = []
        with progress("Fetching records", len(ids)) as advance:
            for start in range(0, len(ids), BATCH):
                paths.append(self._batch(ids[start : start + BATCH], batches))
                advance(BATCH)
        with xopen(batches / target.name, "wb", threads=0) as file:
            file.write(b'<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n')
            file.writelines(path.read_bytes() for path in paths)
            file.write(b"</PubmedArticleSet>\n")
        (batches / target.name).replace(target)
        shutil.rmtree(batches)
        return target

    def _search(self, query: str, limit: int | None) -> list[str]:
        count, found = self._esearch(query, retmax=min(limit or MOST_RESULTS, MOST_RESULTS))
        wanted = min(count, limit or count)
        self._tell(f"PubMed has {count:,} records for the query; fetching {wanted:,}.")
        ids = dict.fromkeys(found)
        if wanted > MOST_RESULTS:
            for found in self._by_date(query, _FIRST_DAY, date.today() + timedelta(days=2)):
                ids |= dict.fromkeys(found)
                if len(ids) >= wanted:
                    break
        if len(ids) < wanted:
            self._tell(f"The search listed only {len(ids):,} of them.")
        return sorted(list(ids)[:wanted], key=int)

    def _by_date(self, query: str, first: date, last: date) -> Iterator[list[str]]:
        """Halves the days, newest first, until each search is within the limit."""
        days = {"datetype": "edat", "mindate": f"{first:%Y/%m/%d}", "maxdate": f"{last:%Y/%m/%d}"}
        count, found = self._esearch(query, **days)
        if count <= MOST_RESULTS:
            yield found
        elif first == last:
            yield from self._by_pmid(query, days, 1, _HIGHEST_PMID)
        else:
            middle = first + (last - first) // 2
            yield from self._by_date(query, middle + timedelta(days=1), last)
            yield from self._by_date(query, first, middle)

    def _by_pmid(self, query: str, days: dict[str, str], low: int, high: int) -> Iterator[list[str]]:
        count, found = self._esearch(f"({query}) AND {low}:{high}[uid]", **days)
        if count > high - low + 1:
            raise MedsenseError(f"Over {MOST_RESULTS:,} records match on {days['mindate']} alone. Narrow the query.")
        if count <= MOST_RESULTS:
            yield found
        else:
            yield from self._by_pmid(query, days, (low + high) // 2 + 1, high)
            yield from self._by_pmid(query, days, low, (low + high) // 2)

    def _esearch(self, term: str, **parameters: object) -> tuple[int, list[str]]:
        result = self._ask("esearch", "eSearchResult", {"term": term, "retmax": MOST_RESULTS} | parameters)
        return int(result.findtext("Count") or 0), result.xpath("IdList/Id/text()", smart_strings=False)

    def _batch(self, ids: list[str], folder: Path) -> Path:
        path = folder / hashlib.sha256(",".join(ids).encode()).hexdigest()
        if not path.exists():
            records = self._ask("efetch", "PubmedArticleSet", {"id": ",".join(ids), "retmode": "xml"})
            if missing := sorted(set(ids) - set(records.xpath("*/*/PMID/text()"))):
                self._tell(f"PubMed returned no record for {len(missing):,} ids, such as {missing[0]}.")
            path.with_suffix(".new").write_bytes(b"".join(etree.tostring(record) for record in records))
            path.with_suffix(".new").replace(path)
        return path

    def _ask(self, utility: str, root: str, parameters: dict[str, object]) -> Any:
        address = f"{_ADDRESS}/{utility}.fcgi"

        def attempt() -> Any:
            time.sleep(max(0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + self._spacing
            # POST takes any number of ids, and keeps the key out of addresses and messages.
            response = self._client.post(self._client.url(address), data=self._always | parameters)
            try:
                result = etree.fromstring(
                    self._client.check(address, response).content, etree.XMLParser(resolve_entities=False)
                )
            except etree.XMLSyntaxError:
                raise PassingError("the answer is cut short, or not XML") from None
            # Errors can arrive as HTTP 200.
            if result.tag != root or result.find("ERROR") is not None:
                raise PassingError(result.findtext(".//ERROR") or f"the answer is {result.tag}, not {root}")
            return result

        return self._client.retrying(address, attempt)
