-- One row a sense that a name in the documents can have, and where that sense comes from.
WITH present AS (
    SELECT name FROM scope_mentions GROUP BY name
    UNION SELECT long_name FROM scope_mentions WHERE long_name IS NOT NULL
),
offered AS (
    SELECT name, concept_id, origin, 1 AS priority FROM stored.lexicon SEMI JOIN present USING (name)
    UNION ALL SELECT m.name, l.concept_id, 'word', 1
              FROM (SELECT DISTINCT name, long_name FROM scope_mentions WHERE kind = 'short') m
              JOIN stored.lexicon l ON l.name = m.long_name
    UNION ALL SELECT name, concept_id, 'defined', 2 FROM defined_senses SEMI JOIN present USING (name)
              WHERE concept_id IS NOT NULL AND share >= 0.05  -- rarer ones are mostly slips
)
SELECT name, concept_id, arg_min(origin, priority) AS origin
FROM offered
GROUP BY ALL
