-- One row a document that does not count, and why.
-- Of a PubMed record's copies, the highest version from the latest file counts, with its translations.
-- $places gives each source's place among the update files, and $ranks breaks ties; both are by source number.
WITH placed AS (
    SELECT doc, corpus, doc_id, version, revised, digest, held_out,
           doc >> 32 AS source, $places[doc >> 32] AS place, $ranks[doc >> 32] AS rank,
           coalesce(CASE WHEN version IS NOT NULL THEN translation_of END, doc_id) AS record
    FROM stored.documents SEMI JOIN doubtful USING (doc)
),
deleted AS (
    SELECT p.doc
    FROM placed p
    SEMI JOIN stored.deletions x
      ON x.corpus = p.corpus AND x.doc_id = p.record
     AND p.version = coalesce(x.version, p.version) AND p.place <= $places[x.source]
),
kept AS (SELECT * FROM placed ANTI JOIN deleted USING (doc)),
newest AS (
    SELECT corpus, record, max((version, place, coalesce(revised, 0), rank, doc))[5] AS doc
    FROM kept
    WHERE version IS NOT NULL AND doc_id = record
    GROUP BY ALL
),
-- A record's translations follow it directly in its file.
revised AS (
    SELECT k.doc
    FROM kept k JOIN newest n USING (corpus, record)
    WHERE k.version IS NOT NULL
    QUALIFY n.doc <> max(k.doc) FILTER (k.doc_id = k.record) OVER (PARTITION BY k.corpus, k.record ORDER BY k.doc)
),
repeated AS (
    SELECT doc
    FROM kept ANTI JOIN revised USING (doc)
    QUALIFY row_number() OVER (PARTITION BY corpus, doc_id, digest ORDER BY held_out DESC, rank, doc) > 1
)
SELECT doc, 'deleted' AS reason FROM deleted
UNION ALL SELECT doc, 'revised' FROM revised
UNION ALL SELECT doc, 'repeated' FROM repeated
