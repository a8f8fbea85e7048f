-- One row a concept's position in the MeSH trees.
SELECT DISTINCT coalesce(a.concept_id, t.concept_id) AS concept_id, t.tree_number
FROM stored.raw_trees t LEFT JOIN stored.aliases a ON a.alias = t.concept_id
ORDER BY ALL
