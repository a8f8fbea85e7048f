-- One row a sense that a name in the documents can have, and where that sense comes from.
WITH pairs AS (SELECT DISTINCT name, long_name, kind = 'short' AS is_short FROM scope_mentions),
present AS (SELECT name FROM pairs UNION SELECT long_name FROM pairs WHERE long_name IS NOT NULL),
listed AS MATERIALIZED (SELECT name, concept_id, origin FROM stored.lexicon SEMI JOIN present USING (name)),
offered AS (
    SELECT name, concept_id, origin, 1 AS priority FROM listed
    UNION ALL SELECT p.name, l.concept_id, 'word', 1 FROM pairs p JOIN listed l ON l.name = p.long_name WHERE p.is_short
    UNION ALL SELECT name, concept_id, 'defined', 2 FROM defined_senses SEMI JOIN present USING (name)
              WHERE concept_id IS NOT NULL AND share >= 0.05  -- rarer ones are mostly slips
)
SELECT name, concept_id, arg_min(origin, priority) AS origin
FROM offered
GROUP BY ALL
