-- One row a mention with a sense that has more votes than any other. Ties stay undecided.
WITH winners AS (
    SELECT window_key, name, arg_max(concept_id, votes) AS concept_id, max(votes) / sum(votes) AS confidence
    FROM related_votes
    WHERE votes > 0
    GROUP BY window_key, name
    HAVING has_one_best(votes)
)
SELECT o.doc, o.start_char, w.concept_id, w.confidence
FROM occurrences o
JOIN winners w ON w.name = o.name AND w.window_key = window_key($window, o.doc, o.sentence, o.subdomain)
