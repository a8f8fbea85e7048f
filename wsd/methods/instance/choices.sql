-- One row a mention with a sense that more of its nearest instances have than any other. Ties stay undecided.
WITH winners AS (
    SELECT context, arg_max(concept_id, votes) AS concept_id, max(votes) / sum(votes) AS confidence
    FROM instance_votes
    GROUP BY context
    HAVING has_one_best(votes)
)
SELECT doc, start_char, concept_id, confidence FROM instance_asked JOIN winners USING (context)
