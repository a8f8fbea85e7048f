-- One row a sense that a name in the documents can have, and where that sense comes from.
WITH present AS (
    SELECT name FROM scope_mentions GROUP BY name
    UNION SELECT long_name FROM scope_mentions WHERE long_name IS NOT NULL
),
listed AS (
    SELECT DISTINCT m.name, coalesce(a.concept_id, k.concept_id) AS concept_id
    FROM scope_mentions m
    JOIN stored.marks k ON k.doc = m.doc AND k.start_char < m.end_char AND m.start_char < k.end_char
    LEFT JOIN stored.aliases a ON a.alias = k.concept_id
    WHERE m.kind = 'marked'
),
offered AS (
    SELECT name, concept_id, origin, 1 AS priority FROM stored.lexicon SEMI JOIN present USING (name)
    UNION ALL SELECT m.name, l.concept_id, 'word', 1
              FROM (SELECT DISTINCT name, long_name FROM scope_mentions WHERE kind = 'short') m
              JOIN stored.lexicon l ON l.name = m.long_name
    UNION ALL SELECT name, concept_id, 'listed', 1 FROM listed
    UNION ALL SELECT name, concept_id, 'defined', 2 FROM defined_senses SEMI JOIN present USING (name)
              WHERE concept_id IS NOT NULL AND share >= 0.05  -- rarer ones are mostly slips
)
SELECT name, concept_id, arg_min(origin, priority) AS origin
FROM offered
GROUP BY ALL
