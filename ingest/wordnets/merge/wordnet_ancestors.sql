-- One row a concept and one of its hypernyms, at their shortest distance. Some wordnets have cycles.
WITH RECURSIVE parents AS MATERIALIZED (
    SELECT DISTINCT concept_id, related_id FROM stored.wordnet_relations WHERE relation = 'PAR'
),
reached (concept_id, ancestor_id, distance) USING KEY (concept_id, ancestor_id) AS (
    SELECT concept_id, related_id, 1 FROM parents
    UNION ALL
    SELECT DISTINCT r.concept_id, p.related_id, r.distance + 1
    FROM reached r
    JOIN parents p ON p.concept_id = r.ancestor_id
    ANTI JOIN recurring.reached known ON known.concept_id = r.concept_id AND known.ancestor_id = p.related_id
    WHERE r.distance < 20
)
FROM reached WHERE concept_id <> ancestor_id ORDER BY concept_id
