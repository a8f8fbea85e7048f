-- One row a pair of concepts from MRCOC, in each direction, even if the file has only one.
WITH summed AS (
    SELECT concept_id, related_id, sum(frequency) AS frequency FROM stored.raw_cooccurrences GROUP BY ALL
)
SELECT concept_id, related_id, max(frequency)::BIGINT AS frequency
FROM (FROM summed UNION ALL SELECT related_id, concept_id, frequency FROM summed)
GROUP BY ALL
ORDER BY concept_id
