-- One row a term of the translation that can mean a sense of one mention.
SELECT s.concept_id, CASE WHEN a.is_only THEN 'unambiguous' ELSE 'ambiguous' END || ' in the translation' AS kind,
       a.text AS detail, a.is_only::DOUBLE AS score
FROM (SELECT doc, start_char, name FROM occurrences) o
JOIN senses s USING (name)
JOIN bilingual_assigned a USING (doc, concept_id)
WHERE o.doc = $doc AND o.start_char = $start_char
