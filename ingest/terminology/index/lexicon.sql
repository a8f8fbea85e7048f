-- One row a sense of a name. A variant counts only where no real name has its key.
-- A name that needs its capitals (COLD) also has the senses of the plain word (cold).
WITH best AS (
    SELECT name, folded, concept_id, origin, rank
    FROM keyed
    QUALIFY (origin <> 'term') = min(origin <> 'term') OVER (PARTITION BY name)
),
senses AS (
    SELECT name, concept_id, origin, rank FROM best
    UNION ALL
    SELECT cased.name, plain.concept_id, 'word', plain.rank
    FROM (SELECT DISTINCT name, folded FROM best WHERE name <> folded) cased
    JOIN best plain ON plain.name = cased.folded
)
SELECT name, concept_id, min(origin) AS origin, min(rank) AS rank FROM senses GROUP BY ALL ORDER BY name
