-- One row an unambiguous multiword term and a sense of its last word that has the term's only semantic type.
-- Where the term has no type, its MeSH trees stand in: the senses whose branch it shares most deeply match.
WITH pairs AS (
    SELECT DISTINCT m.long_name, m.name, whole.concept_id AS term_id, s.concept_id
    FROM batch_mentions m
    JOIN (FROM ambiguity WHERE senses = 1) whole ON whole.name = m.long_name
    JOIN senses s ON s.name = m.name
    WHERE m.head_name = m.name
),
term_types AS (
    SELECT concept_id AS term_id, min(type_id) AS type_id, count(*) AS types
    FROM stored.semantic_types
    WHERE concept_id IN (SELECT term_id FROM pairs)
    GROUP BY concept_id
),
branches AS (
    SELECT concept_id, unnest(list_transform(range(3, length(tree_number) + 1, 4), lambda n: tree_number[:n])) AS branch
    FROM stored.trees
    WHERE concept_id IN (SELECT term_id FROM pairs UNION SELECT concept_id FROM pairs)
),
by_tree AS (
    SELECT p.*, max((length(own.branch), own.branch))[2] AS branch
    FROM pairs p
    ANTI JOIN term_types USING (term_id)
    JOIN branches own ON own.concept_id = p.term_id
    JOIN branches other ON other.concept_id = p.concept_id AND other.branch = own.branch
    GROUP BY ALL
)
SELECT p.*, 'semantic type' AS kind, coalesce(s.name, s.type_id) AS shared
FROM pairs p
JOIN (FROM term_types WHERE types = 1) t USING (term_id)
JOIN stored.semantic_types s ON s.concept_id = p.concept_id AND s.type_id = t.type_id
UNION ALL
SELECT * EXCLUDE (branch), 'MeSH tree', branch
FROM by_tree
QUALIFY length(branch) = max(length(branch)) OVER (PARTITION BY long_name, name)
