-- One row an option for a name that has to be decided: a sense, or none of them (NULL).
-- None is an option for short forms that documents define otherwise, or that only definitions give senses.
-- `belief` is the weight that an option has before any use of the name is seen.
WITH beliefs AS (
    SELECT s.name, s.concept_id, s.origin,
           CASE s.origin WHEN 'defined' THEN 0 WHEN 'word' THEN 0.5 ELSE 1 END
           + sqrt(coalesce(d.documents, 0)) AS belief
    FROM senses s LEFT JOIN defined_senses d USING (name, concept_id)
),
outside AS (
    SELECT b.name, bool_and(b.origin = 'defined') AS is_guess, any_value(d.documents) AS documents
    FROM beliefs b LEFT JOIN (FROM defined_senses WHERE concept_id IS NULL AND share >= 0.2) d USING (name)
    GROUP BY b.name
    HAVING is_guess OR any_value(d.documents) > 1
)
SELECT name, concept_id, concept_key(concept_id) AS sense, belief, false AS is_guess
FROM beliefs
WHERE name IN (SELECT name FROM ambiguity WHERE senses > 1 UNION SELECT name FROM outside)
UNION ALL
SELECT name, NULL, outside_key(name), 0.3 + sqrt(coalesce(documents, 0)), is_guess FROM outside
