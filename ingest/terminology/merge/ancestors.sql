-- One row a concept and one of its ancestors in any hierarchy, at their shortest distance.
WITH prefixes AS (
    SELECT concept_id, path, unnest(range(1, len(path))) AS depth
    FROM (SELECT concept_id, string_split(tree_number, '.') AS path FROM stored.trees)
),
links AS (
    SELECT p.concept_id, t.concept_id AS ancestor_id, len(p.path) - p.depth AS distance
    FROM prefixes p JOIN stored.trees t ON t.tree_number = array_to_string(p.path[:p.depth], '.')
    UNION ALL
    SELECT concept_id, related_id, distance FROM stored.raw_contexts WHERE relation = 'ANC'
    UNION ALL
    SELECT h.concept_id, a.concept_id, h.distance
    FROM stored.raw_ancestor_atoms h JOIN stored.raw_atoms a USING (atom)
)
SELECT concept_id, ancestor_id, min(distance)::INTEGER AS distance
FROM links
WHERE concept_id <> ancestor_id
GROUP BY ALL
ORDER BY concept_id
