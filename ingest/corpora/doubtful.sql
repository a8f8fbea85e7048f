-- One row a document that may not count, or may clash: its id or its record's id occurs again, or is deleted.
WITH ids AS MATERIALIZED (
    SELECT doc, hash(corpus, doc_id) AS id, hash(corpus, coalesce(translation_of, doc_id)) AS record
    FROM stored.documents
),
again AS (
    SELECT id FROM ids GROUP BY id HAVING count(*) > 1
    UNION ALL SELECT hash(corpus, doc_id) FROM stored.deletions
)
SELECT doc FROM ids WHERE id IN (FROM again) OR record IN (FROM again)
