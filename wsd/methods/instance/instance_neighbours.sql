-- One row a context and a sense of its word. `nearer[m + 1]` counts the sense's instances that agree with it in at
-- least m attributes, without the identical one, which is the occurrence's own.
-- They follow from the counts by inclusion and exclusion, so no context is compared with another.
WITH subsets AS (
    SELECT context, name, unnest(subset_keys($context, pattern, left2, left1, right1, right2)) AS key
    FROM (SELECT DISTINCT * EXCLUDE (doc, start_char) FROM instance_asked)
),
sums AS (
    SELECT a.context, s.sense,
           sum(if(subset_size(c.key) = 0, instances, 0))::INTEGER AS s0,
           sum(if(subset_size(c.key) = 1, instances, 0))::INTEGER AS s1,
           sum(if(subset_size(c.key) = 2, instances, 0))::INTEGER AS s2,
           sum(if(subset_size(c.key) = 3, instances, 0))::INTEGER AS s3,
           sum(if(subset_size(c.key) = 4, instances, 0))::INTEGER AS s4
    FROM subsets a
    JOIN (SELECT name, sense_key(concept_id) AS sense FROM senses) s USING (name)
    JOIN instance_counts c ON c.key = xor(s.sense, a.key)
    GROUP BY a.context, s.sense
)
SELECT context, sense,
       CASE WHEN $context = 3 THEN [s0 - s2, s1 - 2 * s2, 0, 0]
            ELSE [s0 - s4, s1 - s2 + s3 - 2 * s4, s2 - 2 * s3 + 2 * s4, s3 - 4 * s4] END AS nearer
FROM sums
