-- One row a sense that is asked for in a window, and which list is shorter to go through: the sense's
-- related concepts, or the window's concepts. So a large subdomain costs no more than the links do.
SELECT window_key, hash(concept_id) AS sense, l.links < c.concepts AS by_links
FROM (
    SELECT DISTINCT w.window_key, s.concept_id
    FROM related_share w JOIN senses s USING (name) SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name)
    WHERE w.is_asked
)
JOIN (SELECT concept_id, count(*) AS links FROM related_links GROUP BY ALL) l USING (concept_id)
JOIN (SELECT window_key, count(*) AS concepts FROM related_present GROUP BY ALL) c USING (window_key)
