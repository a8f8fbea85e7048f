-- One row a feature of a sense as the terminology describes it, in a vector of length 1: the words of its
-- names and definition, those of its relatives, and these concepts themselves.
WITH words AS (
    SELECT g.concept_id, g.stem AS feature,
           coalesce(r.weight, c.unseen_weight) AS rarity,
           CASE WHEN g.in_names > 0 THEN (1 + ln(g.in_names)) * rarity ELSE 0 END AS named,
           CASE WHEN g.in_definition > 0 THEN (1 + ln(g.in_definition)) * rarity ELSE 0 END AS defined
    FROM stored.glosses g
    SEMI JOIN auto_relatives x ON x.related_id = g.concept_id
    LEFT JOIN auto_rarity r ON r.feature = g.stem
    CROSS JOIN auto_corpus c
),
lengths AS (
    SELECT concept_id, sqrt(sum(named * named)) + 1e-9 AS names_length,
           sqrt(sum(defined * defined)) + 1e-9 AS definition_length
    FROM words GROUP BY concept_id
),
described AS (
    SELECT concept_id, feature, named / names_length + 2 * defined / definition_length AS weight
    FROM words JOIN lengths USING (concept_id)
    UNION ALL
    SELECT DISTINCT related_id, concept_key(related_id), $own_concept_weight FROM auto_relatives
),
by_role AS (
    SELECT x.sense, x.role, d.feature, sum(x.weight * d.weight) AS weight
    FROM auto_relatives x JOIN described d ON d.concept_id = x.related_id
    GROUP BY ALL
),
role_weights AS (
    SELECT sense, role,
           CASE role WHEN 'self' THEN 1 WHEN 'child' THEN $child_weight WHEN 'parent' THEN $parent_weight
                     WHEN 'coindexed' THEN 1.5 ELSE 0.3 END / sqrt(sum(weight * weight)) AS factor
    FROM by_role GROUP BY sense, role
),
summed AS (
    SELECT sense, feature, sum(weight * factor) AS weight
    FROM by_role JOIN role_weights USING (sense, role) GROUP BY ALL
)
SELECT sense, feature, (weight / length)::FLOAT AS weight
FROM summed JOIN (SELECT sense, sqrt(sum(weight * weight)) AS length FROM summed GROUP BY sense) USING (sense)
