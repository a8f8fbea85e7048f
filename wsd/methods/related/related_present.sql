-- One row a concept that a window may mention and that some sense is related to, with its mentions there.
SELECT w.window_key, hash('related ' || s.concept_id) AS related, sum(w.mentions)::BIGINT AS mentions
FROM related_share w
JOIN (SELECT name, concept_id FROM all_senses WHERE concept_id IN (SELECT related_id FROM related_links)) s USING (name)
GROUP BY 1, 2
