"""The evidence behind one decision, worked out again by the steps that made it."""

from dataclasses import dataclass

from medsense.ingest.corpora.records import Document
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError, UsageError
from medsense.wsd.decider import Decider, batch_tables
from medsense.wsd.new_text import NewText, decide_new
from medsense.wsd.runs import current_run


@dataclass(frozen=True)
class Evidence:
    method: str
    concept_id: str | None  # None for evidence on whether to link at all
    kind: str
    detail: str
    score: float


@dataclass(frozen=True)
class Candidate:
    concept_id: str
    name: str | None
    origin: str


@dataclass(frozen=True)
class Explanation:
    document_text: str
    start_char: int
    end_char: int
    text: str
    concept_id: str | None
    method: str | None
    confidence: float | None
    linked: bool
    long_form: str | None  # as the document defines the mention
    candidates: list[Candidate]
    evidence: list[Evidence]  # strongest first


def explain_stored(
    con: Connection, doc_id: str, mention: str | int | None, corpus: str | None, run: str | None
) -> Explanation:
    """`mention` is its text or an offset within it; by default, the document's first ambiguous one."""
    run, settings = current_run(con.snapshot.manifest, run)
    decider = Decider(con, settings, run)
    found = con.rows(
        "SELECT corpus, doc FROM stored.live_documents "
        "WHERE doc_id = $id AND corpus = coalesce($corpus, corpus) ORDER BY 1",
        id=doc_id,
        corpus=corpus,
    )
    if not found:
        raise MedsenseError(f"There is no document {doc_id!r}" + (f" in the corpus {corpus!r}." if corpus else "."))
    if len(found) > 1:
        raise UsageError(f"{doc_id!r} is in several corpora; choose with --corpus: {', '.join(c for c, _ in found)}.")
    for table in batch_tables(settings):
        con.keep(f"one_{table}", f"FROM stored.{table} WHERE doc = $doc", doc=found[0][1])
    decider.resume("one_")
    decider.decide_recalled()
    return _explain(con, decider, mention)


def explain_new(con: Connection, text: str, mention: str | int | None, given: NewText) -> Explanation:
    return _explain(con, decide_new(con, [Document("0", text)], given), mention)


def _explain(con: Connection, decider: Decider, mention: str | int | None) -> Explanation:
    found = con.rows(
        """
        SELECT x.doc, x.name, d.text, x.start_char, x.end_char, x.text, x.concept_id, x.method,
               round(x.confidence::DOUBLE, 3), x.linked, a.long_form
        FROM decisions x
        JOIN batch_documents d USING (doc)
        JOIN occurrences o USING (doc, start_char)
        LEFT JOIN batch_definitions a ON a.doc = x.doc AND a.name = o.own_name
        WHERE coalesce(lower(x.text) = lower($text), x.start_char <= $at AND $at < x.end_char, true)
        ORDER BY x.text IS DISTINCT FROM $text, $any AND x.senses = 1, NOT o.is_marked, x.end_char, -x.start_char
        LIMIT 1
        """,
        text=mention if isinstance(mention, str) else None,
        at=mention if isinstance(mention, int) else None,
        any=mention is None,
    )
    if not found:
        texts = [
            text for (text,) in con.rows("SELECT text FROM decisions GROUP BY 1 ORDER BY min(start_char) LIMIT 30")
        ]
        asked = "" if mention is None else f" at {mention}" if isinstance(mention, int) else f" {mention!r}"
        raise MedsenseError(f"The text has no mention{asked}." + (f" It has: {', '.join(texts)}." if texts else ""))
    doc, name, document_text, start, end, text, concept_id, method, confidence, linked, long_form = found[0]
    candidates = con.rows(
        """
        SELECT concept_id, c.name, coalesce(s.origin, 'rule')
        FROM (FROM senses WHERE name = $name) s
        FULL JOIN (SELECT $chosen::VARCHAR AS concept_id WHERE concept_id IS NOT NULL) USING (concept_id)
        LEFT JOIN stored.concepts c USING (concept_id)
        ORDER BY 1
        """,
        name=name,
        chosen=concept_id,
    )
    evidence = [
        Evidence(method_name, *row)
        for method_name, used in decider.methods.items()
        for row in con.rows(used.evidence(), doc=doc, start_char=start, **used.parameters)
    ]
    evidence.sort(key=lambda item: (-abs(item.score), item.detail))
    return Explanation(
        document_text, start, end, text, concept_id, method, confidence, linked, long_form,
        [Candidate(*row) for row in candidates], evidence,
    )  # fmt: skip
