-- One row a word that ends a multiword term which matches exactly one of its senses.
SELECT m.doc, m.start_char, min(c.concept_id) AS concept_id, 1.0 AS confidence
FROM batch_mentions m JOIN collocation_matches c USING (long_name, name)
WHERE m.head_name = m.name
GROUP BY m.doc, m.start_char
HAVING count(*) = 1
