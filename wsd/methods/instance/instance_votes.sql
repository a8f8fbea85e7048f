-- One row a context and a sense of its word, with the sense's instances among the $k nearest.
-- As in WEKA, all that are as near as the kth count.
WITH radius AS (
    SELECT context, CASE WHEN sum(nearer[4]) >= $k THEN 3 WHEN sum(nearer[3]) >= $k THEN 2
                         WHEN sum(nearer[2]) >= $k THEN 1 ELSE 0 END AS shared
    FROM instance_neighbours
    GROUP BY context
)
SELECT context, concept_id, shared, nearer[shared + 1] AS votes
FROM instance_neighbours
JOIN radius USING (context)
JOIN (SELECT DISTINCT concept_id, sense_key(concept_id) AS sense FROM senses) USING (sense)
WHERE nearer[shared + 1] > 0
