-- One row a mention that meets the report's two conditions: only one of its senses is assigned to any term of
-- the translation, and at least one such term is unambiguous.
WITH decided AS (
    SELECT u.doc, u.name, min(s.concept_id) AS concept_id
    FROM (SELECT DISTINCT doc, name FROM occurrences WHERE settled IS NULL) u
    JOIN senses s USING (name)
    JOIN bilingual_assigned a USING (doc, concept_id)
    GROUP BY u.doc, u.name
    HAVING count(DISTINCT s.concept_id) = 1 AND bool_or(a.is_only)
)
SELECT o.doc, o.start_char, d.concept_id, 1.0 AS confidence FROM occurrences o JOIN decided d USING (doc, name)
