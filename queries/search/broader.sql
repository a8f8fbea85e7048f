-- One row a concept that is mentioned and a concept above it.
SELECT concept_id, broader_id FROM reached
UNION
SELECT r.concept_id, a.ancestor_id FROM reached r JOIN ancestors a ON a.concept_id = r.broader_id
