-- One row a mention: the decision of the first method in the cascade that made one.
-- A method can doubt that a mention stands for a concept at all, even if it has one sense only.
WITH decided AS (
    SELECT o.*,
           CASE WHEN o.settled IS NULL THEN c.concept_id ELSE o.concept_id END AS chosen,
           coalesce(o.settled, c.method) AS method,
           o.settled IN ('blocked'::method, 'defined otherwise'::method) AS is_barred,
           CASE WHEN is_barred THEN 0 WHEN o.settled = 'rule'::method THEN 1 ELSE coalesce(l.probability, 1) END AS link,
           link * CASE WHEN o.settled IS NULL THEN c.confidence ELSE 1 END AS confidence,
           link >= 0.5 AS linked
    FROM occurrences o
    LEFT JOIN choices c USING (doc, start_char)
    LEFT JOIN links l USING (doc, start_char)
)
SELECT getvariable('run')::run AS run, doc, sentence, start_char, end_char, text, coalesce(name, own_name) AS name,
       CASE WHEN is_kept THEN chosen END AS concept_id,
       greatest(senses, 1) AS senses,
       CASE WHEN is_barred OR is_kept THEN method WHEN NOT linked THEN 'not a concept here'::method END AS method,
       CASE WHEN is_kept THEN confidence END::FLOAT AS confidence,
       negated, linked
FROM (SELECT *, linked AND confidence >= getvariable('min_confidence') AS is_kept FROM decided)
WHERE NOT getvariable('is_filtered')
   OR chosen IN (SELECT concept_id FROM wanted_concepts)
   OR chosen IS NULL AND name IN (SELECT name FROM senses SEMI JOIN wanted_concepts USING (concept_id))
