-- One row a pair of concepts from MRCOC, in each direction, even if the file has only one.
WITH summed AS (
    SELECT coalesce(a.concept_id, c.concept_id) AS concept_id, coalesce(b.concept_id, c.related_id) AS related_id,
           sum(frequency) AS frequency
    FROM stored.raw_cooccurrences c
    LEFT JOIN stored.aliases a ON a.alias = c.concept_id
    LEFT JOIN stored.aliases b ON b.alias = c.related_id
    GROUP BY 1, 2
)
SELECT concept_id, related_id, max(frequency)::BIGINT AS frequency
FROM (FROM summed UNION ALL SELECT related_id, concept_id, frequency FROM summed)
GROUP BY ALL
ORDER BY concept_id
