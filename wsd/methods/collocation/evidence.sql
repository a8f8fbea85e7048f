-- One row a sense of one mention that matches the multiword term around it.
SELECT c.concept_id, c.kind, c.shared || ', as ' || coalesce(t.name, c.term_id) AS detail, 1.0::DOUBLE AS score
FROM batch_mentions m
JOIN collocation_matches c USING (long_name, name)
LEFT JOIN stored.concepts t ON t.concept_id = c.term_id
WHERE m.doc = $doc AND m.start_char = $start_char AND m.head_name = m.name
