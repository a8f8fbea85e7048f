-- One row a training instance: a context, and as its class one of the senses that its word can have.
-- A word's training set for a pattern is the rows of its senses, so its synonyms teach too.
WITH seen AS NOT MATERIALIZED (
    FROM instance_contexts
    WHERE doc IN (
        SELECT doc FROM scope_documents
        WHERE len($train::VARCHAR[]) = 0 OR list_has_any($train::VARCHAR[], [corpus, subdomain])
    )
)
SELECT DISTINCT s.concept_id, c.pattern, c.left2, c.left1, c.right1, c.right2
FROM seen c JOIN senses s USING (name)
WHERE c.pattern IN (SELECT pattern FROM seen GROUP BY pattern HAVING count(*) >= $min_pattern)
