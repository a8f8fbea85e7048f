-- One row a disease, injury or symptom. Their names vary most, so more variants are looked for.
WITH in_trees AS (SELECT concept_id FROM stored.trees WHERE regexp_matches(tree_number, '^(C|F03)'))
FROM in_trees
UNION SELECT concept_id FROM stored.relations
      WHERE relation = 'RB' AND source = 'MSH' AND related_id IN (FROM in_trees)
        AND concept_id NOT IN (SELECT concept_id FROM stored.trees)
UNION SELECT concept_id FROM stored.semantic_types
      WHERE type_id IN ('T019', 'T020', 'T037', 'T046', 'T047', 'T048', 'T184', 'T190', 'T191')
