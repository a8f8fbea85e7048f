-- One row a document of the batch, a term in its translation, and a concept that the term can mean.
WITH meanings AS (
    SELECT name, concept_id, count(*) OVER (PARTITION BY name) = 1 AS is_only
    FROM (SELECT DISTINCT name, concept_id FROM all_senses)
)
SELECT p.doc, s.concept_id, min(m.text) AS text, s.is_only
FROM (FROM bilingual_pairs SEMI JOIN batch_documents USING (doc)) p
JOIN corpus_mentions m ON m.doc = p.other
JOIN meanings s ON s.name = reading(m.kind, m.name, m.long_name)
GROUP BY p.doc, s.concept_id, s.is_only, s.name
