-- One row a sense of an ambiguous name in a window, with its votes: one for each mention of another name
-- that can mean a related concept, from each source that relates the two.
WITH present AS (
    SELECT w.window_key, w.name, s.concept_id, w.mentions, w.is_asked
    FROM related_windows w JOIN all_senses s USING (name)
),
concepts_present AS (
    SELECT window_key, concept_id AS related_id, sum(mentions)::BIGINT AS mentions FROM present GROUP BY ALL
),
asked AS (
    SELECT window_key, name, concept_id, mentions
    FROM present SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name)
    WHERE is_asked
),
support AS (
    SELECT window_key, a.concept_id, sum(c.mentions * bit_count(l.sources)) AS votes
    FROM (SELECT DISTINCT window_key, concept_id FROM asked) a
    JOIN concepts_present c USING (window_key)
    JOIN related_links l USING (concept_id, related_id)
    GROUP BY ALL
),
-- A name is no evidence about itself, although its senses may be related to each other.
self_support AS (
    SELECT own.name, own.concept_id, sum(bit_count(l.sources)) AS votes
    FROM senses own
    JOIN senses other USING (name)
    JOIN related_links l ON l.concept_id = own.concept_id AND l.related_id = other.concept_id
    GROUP BY ALL
)
SELECT window_key, name, concept_id, (s.votes - a.mentions * coalesce(own.votes, 0))::BIGINT AS votes
FROM asked a
JOIN support s USING (window_key, concept_id)
LEFT JOIN self_support own USING (name, concept_id)
