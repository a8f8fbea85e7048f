-- One row a sense of an ambiguous name in a window, with its votes: one for each mention of another name
-- that can mean a related concept, from each source that relates the two.
-- The last join of each branch is on a key made from both earlier tables, which fixes the order of the joins.
WITH links AS (
    SELECT hash(concept_id) AS sense, hash('related ' || related_id) AS related, bit_count(sources) AS sources
    FROM related_links
),
support AS (
    SELECT a.window_key, a.sense, sum(p.mentions * l.sources) AS votes
    FROM related_asked a
    JOIN related_present p USING (window_key)
    JOIN (SELECT xor(sense, related) AS pair, sources FROM links) l ON l.pair = xor(a.sense, p.related)
    WHERE NOT a.by_links
    GROUP BY ALL
    UNION ALL
    SELECT a.window_key, a.sense, sum(p.mentions * l.sources)
    FROM related_asked a
    JOIN links l USING (sense)
    JOIN (SELECT xor(window_key, related) AS pair, mentions FROM related_present) p
      ON p.pair = xor(a.window_key, l.related)
    WHERE a.by_links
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
SELECT w.window_key, name, concept_id, (v.votes - w.mentions * coalesce(own.votes, 0))::BIGINT AS votes
FROM related_share w
SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name)
JOIN senses s USING (name)
JOIN support v ON v.window_key = w.window_key AND v.sense = hash(s.concept_id)
LEFT JOIN self_support own USING (name, concept_id)
WHERE w.is_asked
