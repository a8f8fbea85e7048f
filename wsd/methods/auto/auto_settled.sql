-- One row a name that needs no decision, with its concept. Its mentions teach, and are features.
SELECT name, concept_key(concept_id) AS sense
FROM ambiguity ANTI JOIN auto_options USING (name)
WHERE senses = 1
