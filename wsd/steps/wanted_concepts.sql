-- One row a concept and an item of $only that it falls under: a semantic type or group, or a MeSH tree.
-- A supplementary record is in the trees of the headings that it maps to.
WITH wanted AS (SELECT unnest($only::VARCHAR[]) AS item),
in_trees AS (
    SELECT t.concept_id, w.item
    FROM stored.trees t JOIN wanted w ON starts_with(t.tree_number, upper(w.item))
)
SELECT concept_id, item FROM in_trees
UNION
SELECT r.concept_id, t.item
FROM stored.relations r JOIN in_trees t ON t.concept_id = r.related_id
WHERE r.relation = 'RB' AND r.source = 'MSH' AND r.concept_id NOT IN (SELECT concept_id FROM stored.trees)
UNION
SELECT s.concept_id, w.item
FROM stored.semantic_types s
LEFT JOIN stored.semantic_groups g USING (type_id)
JOIN wanted w ON lower(w.item) IN (lower(s.type_id), lower(s.name), lower(g.group_id), lower(g.name))
