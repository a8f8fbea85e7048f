-- One row a name, type, tree position or neighbour in the hierarchy of a concept in $ids.
WITH links AS (
    SELECT concept_id, ancestor_id AS other_id, distance FROM ancestors WHERE concept_id IN $ids
    UNION ALL SELECT ancestor_id, concept_id, -1 FROM ancestors WHERE ancestor_id IN $ids AND distance = 1
    UNION ALL SELECT concept_id, related_id, CASE WHEN relation IN ('PAR', 'RB') THEN 1 ELSE -1 END
              FROM relations WHERE concept_id IN $ids AND relation IN ('PAR', 'RB', 'CHD', 'RN')
),
neighbours AS MATERIALIZED (SELECT concept_id, other_id, min(distance) AS distance FROM links GROUP BY ALL),
facts AS (
    SELECT concept_id, 'term' AS kind, term AS value, lang AS detail, 0 AS distance FROM terms WHERE concept_id IN $ids
    UNION ALL SELECT concept_id, 'type', coalesce(name, type_id), NULL, 0 FROM semantic_types WHERE concept_id IN $ids
    UNION ALL SELECT concept_id, 'tree', tree_number, NULL, 0 FROM trees WHERE concept_id IN $ids
    UNION ALL
    SELECT n.concept_id, CASE n.distance WHEN -1 THEN 'narrower' WHEN 1 THEN 'broader' ELSE 'ancestor' END,
           n.other_id, c.name, n.distance
    FROM neighbours n JOIN concepts c ON c.concept_id = n.other_id
)
SELECT concept_id, kind, value, detail FROM facts ORDER BY distance, detail IS DISTINCT FROM 'en', lower(detail), lower(value), value
