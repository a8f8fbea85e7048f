-- One row a related concept that votes for a sense of one mention.
SELECT own.concept_id,
       concat_ws('+', CASE WHEN l.sources & 1 > 0 THEN 'mrrel' END, CASE WHEN l.sources & 2 > 0 THEN 'mrcxt' END,
                 CASE WHEN l.sources & 4 > 0 THEN 'mrcoc' END) AS kind,
       coalesce(c.name, l.related_id) AS detail,
       sum(w.mentions * bit_count(l.sources))::DOUBLE AS score
FROM occurrences o
JOIN senses own USING (name)
JOIN related_windows w ON w.window_key = window_key($window, o.doc, o.sentence, o.subdomain) AND w.name <> o.name
JOIN all_senses other ON other.name = w.name
JOIN related_links l ON l.concept_id = own.concept_id AND l.related_id = other.concept_id
LEFT JOIN stored.concepts c ON c.concept_id = l.related_id
WHERE o.doc = $doc AND o.start_char = $start_char
GROUP BY own.concept_id, l.related_id, l.sources, c.name
