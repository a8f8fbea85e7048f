-- One row a concept whose name is a class noun, such as `disease` or `drug`: a word with a plural that ends the
-- names of very many concepts, few of which fall under its own. Alone, it refers to one of those.
WITH members AS (
    SELECT DISTINCT concept_id, head FROM phrases SEMI JOIN stored.ancestors USING (concept_id) WHERE words > 1
),
common AS (
    SELECT head FROM members GROUP BY head
    HAVING count(*) >= greatest(100, (SELECT count(DISTINCT concept_id) FROM stored.ancestors) / 300)
),
classes AS (
    SELECT p.concept_id, p.head
    FROM stored.terms t
    JOIN (FROM phrases SEMI JOIN common USING (head) WHERE words = 1) p USING (concept_id)
    WHERE lower(t.term) = p.head || 's'
    GROUP BY ALL
)
SELECT c.concept_id, c.head AS text, 'en' AS lang, 0 AS rank, false AS in_capitals, 'generic' AS origin
FROM classes c
JOIN members m USING (head)
LEFT JOIN stored.ancestors a ON a.concept_id = m.concept_id AND a.ancestor_id = c.concept_id
GROUP BY c.concept_id, c.head
HAVING count(a.concept_id) < 0.2 * count(*)
