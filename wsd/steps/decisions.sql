-- One row a mention: the decision of the first method in the cascade that made one.
-- A method can doubt that a mention stands for a concept at all, even if it has one sense only.
WITH decided AS (
    SELECT o.*,
           coalesce(o.concept_id, c.concept_id) AS chosen,
           coalesce(o.settled, c.method) AS method,
           CASE WHEN o.settled IN ('blocked', 'defined otherwise') THEN 0
                WHEN o.settled = 'rule' THEN 1
                ELSE coalesce(l.probability, 1) END AS link,
           link * CASE WHEN o.settled IS NULL THEN c.confidence ELSE 1 END AS confidence
    FROM occurrences o
    LEFT JOIN choices c USING (doc, start_char)
    LEFT JOIN links l USING (doc, start_char)
)
SELECT $run AS run, doc, sentence, start_char, end_char, text, coalesce(name, own_name) AS name,
       CASE WHEN is_kept THEN chosen END AS concept_id,
       greatest(senses, 1) AS senses,
       CASE WHEN link = 0 AND settled IN ('blocked', 'defined otherwise') THEN settled
            WHEN link < $min_link THEN 'not a concept here'
            WHEN is_kept THEN method END AS method,
       CASE WHEN is_kept THEN confidence END::FLOAT AS confidence,
       negated,
       link >= $min_link AS linked
FROM (SELECT *, link >= $min_link AND confidence >= $min_confidence AS is_kept FROM decided)
WHERE NOT $is_filtered
   OR chosen IN (SELECT concept_id FROM wanted_concepts)
   OR chosen IS NULL AND name IN (SELECT name FROM senses SEMI JOIN wanted_concepts USING (concept_id))
