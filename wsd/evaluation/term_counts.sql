-- One row a term: what its scores and the two baselines are computed from.
-- The baselines choose among the same candidates: at random (the report's formula 3.5), or always the
-- term's most frequent gold sense.
WITH by_sense AS (
    SELECT term, sense, count(*) AS mentions
    FROM (SELECT term, unnest(list_intersect(gold, candidates)) AS sense FROM outcomes)
    GROUP BY ALL
)
SELECT term,
       count(gold) AS gold,
       count(chosen) AS decided,
       count(*) FILTER (gold IS NOT NULL AND chosen IS NOT NULL) AS covered,
       count(*) FILTER (is_right) AS correct,
       coalesce(sum(len(list_intersect(gold, candidates)) / len(candidates)) FILTER (len(candidates) > 0), 0)
           AS by_chance,
       coalesce((SELECT max(mentions) FROM by_sense s WHERE s.term = o.term), 0) AS by_frequency
FROM outcomes o
GROUP BY term
ORDER BY term
