-- One row an id at which a range of concepts starts, so that there are $parts with about as many names each.
WITH drawn AS (
    SELECT concept_id
    FROM (SELECT concept_id FROM stored.raw_terms UNION ALL SELECT concept_id FROM aliased_terms)
    USING SAMPLE 1% (bernoulli, 0)
),
placed AS (
    SELECT concept_id, ntile($parts) OVER (ORDER BY concept_id) AS part
    FROM drawn WHERE concept_id NOT IN (SELECT alias FROM stored.aliases)
)
SELECT DISTINCT min(concept_id) FROM placed WHERE part > 1 GROUP BY part ORDER BY 1
