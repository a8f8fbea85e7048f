-- One row a mention with a sense that more of its nearest instances have than any other. Ties stay undecided.
WITH winners AS (
    SELECT name, pattern, left2, left1, right1, right2,
           arg_max(concept_id, votes) AS concept_id, max(votes) / sum(votes) AS confidence
    FROM instance_votes
    GROUP BY name, pattern, left2, left1, right1, right2
    HAVING has_one_best(votes)
)
SELECT doc, start_char, concept_id, confidence
FROM instance_contexts JOIN winners USING (name, pattern, left2, left1, right1, right2)
