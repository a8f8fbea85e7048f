-- One row a context and a sense of its word. `nearer[m + 1]` counts the sense's instances that agree with it in at
-- least m attributes, without the identical one, which is the occurrence's own.
-- They follow from the counts by inclusion and exclusion, so no context is compared with another.
WITH asked AS (
    SELECT name, pattern, left2, left1, right1, right2, concept_id
    FROM (SELECT DISTINCT * EXCLUDE (doc, start_char) FROM instance_contexts) JOIN senses USING (name)
),
sums AS (
    SELECT a.* ,
           sum(if(bit_count(subset) = 0, instances, 0))::INTEGER AS s0,
           sum(if(bit_count(subset) = 1, instances, 0))::INTEGER AS s1,
           sum(if(bit_count(subset) = 2, instances, 0))::INTEGER AS s2,
           sum(if(bit_count(subset) = 3, instances, 0))::INTEGER AS s3,
           sum(if(bit_count(subset) = 4, instances, 0))::INTEGER AS s4
    FROM asked a
    CROSS JOIN attribute_subsets($context)
    JOIN instance_counts c ON c.key = agreement_key(concept_id, pattern, subset, left2, left1, right1, right2)
    GROUP BY ALL
)
SELECT * EXCLUDE (s0, s1, s2, s3, s4),
       CASE WHEN $context = 3 THEN [s0 - s2, s1 - 2 * s2, 0, 0]
            ELSE [s0 - s4, s1 - s2 + s3 - 2 * s4, s2 - 2 * s3 + 2 * s4, s3 - 4 * s4] END AS nearer
FROM sums
