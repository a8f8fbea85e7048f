-- One row a sense of a contested name. A variant counts only where no name nearer to the terminology has its key.
WITH placed AS (
    SELECT * REPLACE (coalesce(folded, name) AS folded),
           CASE origin WHEN 'term' THEN 0 WHEN 'generic' THEN 0 WHEN 'inverted' THEN 1 ELSE 2 END AS remoteness
    FROM keyed
),
best AS (
    SELECT name, folded, concept_id, min(origin) AS origin, min(rank) AS rank, min(lang) AS lang,
           bool_and(is_plural) AS is_plural
    FROM placed JOIN (SELECT name, min(remoteness) AS remoteness FROM placed GROUP BY name) USING (name, remoteness)
    GROUP BY name, folded, concept_id
),
-- Amphetamines is a class and amphetamine a member, so here the plural is a name of its own: the next key.
classes AS (
    SELECT DISTINCT class.name, class.concept_id
    FROM (FROM best WHERE is_plural) class
    JOIN (FROM best WHERE NOT is_plural) member USING (name)
    SEMI JOIN (
        SELECT concept_id, ancestor_id FROM stored.ancestors
        UNION ALL SELECT concept_id, related_id FROM stored.relations WHERE relation = 'RB'
    ) a ON a.concept_id = member.concept_id AND a.ancestor_id = class.concept_id
),
-- Eisen and Eis share a stem but not their senses, so each spelling is also a name of its own.
spelt AS (SELECT DISTINCT name, written, concept_id, rank, lang FROM keyed WHERE written IS NOT NULL AND folded IS NULL),
narrower AS (
    SELECT written
    FROM spelt JOIN (SELECT name, count(DISTINCT concept_id) AS senses FROM spelt GROUP BY name) USING (name)
    GROUP BY written, senses
    HAVING count(DISTINCT concept_id) < senses
),
senses AS (
    SELECT CASE WHEN c.name IS NULL THEN name ELSE xor(name, 1) END AS name, concept_id, origin, rank, lang
    FROM best LEFT JOIN classes c USING (name, concept_id)
    UNION ALL
    SELECT written, concept_id, 'term', rank, lang FROM spelt SEMI JOIN narrower USING (written)
    UNION ALL
    -- A name that needs its capitals (COLD) also has the senses of the plain word (cold).
    SELECT cased.name, plain.concept_id, 'word', plain.rank, plain.lang
    FROM (SELECT DISTINCT name, folded FROM best WHERE name <> folded) cased
    JOIN (FROM best WHERE origin IN ('term', 'generic')) plain ON plain.name = cased.folded
)
SELECT name, concept_id, min(origin) AS origin, min(rank) AS rank, min(lang) AS lang
FROM senses
GROUP BY ALL
ORDER BY name
