-- One row a training instance: a context, and as its class one of the senses that its word can have.
-- A word's training set for a pattern is the rows of its senses, so its synonyms teach too.
SELECT DISTINCT s.concept_id, c.pattern, c.left2, c.left1, c.right1, c.right2
FROM instance_contexts c JOIN senses s USING (name)
WHERE c.pattern IN (SELECT pattern FROM instance_contexts GROUP BY pattern HAVING count(*) >= $min_pattern)
