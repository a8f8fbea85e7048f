-- One row a sense of a name in `auto_new` or `auto_suspects` and a concept that describes it,
-- with how it does and how much.
WITH asked AS (
    SELECT concept_id, sense FROM auto_options SEMI JOIN auto_new USING (name)
    UNION SELECT concept_id, sense FROM auto_suspects
),
linked AS (
    SELECT a.sense, r.related_id,
           CASE WHEN r.relation IN ('PAR', 'RB') THEN 'parent'
                WHEN r.relation = 'CHD' THEN 'child' ELSE 'other' END AS role
    FROM asked a JOIN stored.relations r USING (concept_id)
    WHERE list_contains($sources, 'mrrel') AND r.relation NOT IN ('SIB', 'AQ', 'QB')
    UNION
    SELECT a.sense, p.ancestor_id, 'parent'
    FROM asked a JOIN stored.ancestors p USING (concept_id)
    WHERE list_contains($sources, 'mrcxt') AND p.distance = 1
    UNION
    SELECT a.sense, c.concept_id, 'child'
    FROM asked a JOIN stored.ancestors c ON c.ancestor_id = a.concept_id
    WHERE list_contains($sources, 'mrcxt') AND c.distance = 1
),
-- Co-indexing is weighted by how much more often a pair occurs than its concepts' totals predict.
pairs AS (
    SELECT a.sense, c.related_id, c.frequency FROM asked a JOIN stored.cooccurrences c USING (concept_id)
    WHERE list_contains($sources, 'mrcoc')
),
totals AS (
    SELECT concept_id AS related_id, sum(frequency) / sum(sum(frequency)) OVER () AS share
    FROM stored.cooccurrences GROUP BY concept_id
),
coindexed AS (
    SELECT sense, related_id,
           ln(1 + frequency) * ln(1 + frequency / (share * sum(frequency) OVER (PARTITION BY sense))) AS weight
    FROM pairs JOIN totals USING (related_id)
),
relatives AS (
    SELECT sense, concept_id AS related_id, 'self' AS role, 1 AS weight FROM asked WHERE concept_id IS NOT NULL
    UNION ALL SELECT sense, related_id, role, 1 FROM linked
    UNION ALL SELECT sense, related_id, 'coindexed', weight FROM coindexed
)
FROM relatives
QUALIFY row_number() OVER (PARTITION BY sense, role ORDER BY weight DESC, related_id)
        <= CASE role WHEN 'other' THEN 10 WHEN 'coindexed' THEN 100 ELSE 30 END
