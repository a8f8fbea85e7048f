-- One row a sense and a word seen next to its unambiguous mentions. `bonus` less `penalty` is the log of how
-- much likelier the word is there than next to any mention; a word never seen there has the penalty alone.
WITH nouns AS NOT MATERIALIZED (FROM auto_mentions WHERE is_noun(nominal)),
adjacent AS NOT MATERIALIZED (
    SELECT sense, context, left_key(before) AS neighbour FROM nouns
    UNION ALL SELECT sense, context, right_key(after) FROM nouns
),
pairs AS (
    SELECT sense, neighbour, count(*) AS count
    FROM (SELECT DISTINCT * FROM adjacent WHERE sense IN (SELECT sense FROM auto_options))
    GROUP BY ALL
),
usual AS (SELECT neighbour, 2 * count(*) / (sum(count(*)) OVER () + 1000) AS share FROM adjacent GROUP BY neighbour),
totals AS (SELECT sense, sum(count) AS total FROM pairs GROUP BY sense)
SELECT sense, neighbour,
       coarse(ln(1 + count / (share + 2e-4) / $neighbour_smoothing)::FLOAT) AS bonus,
       ln(1 + total / 2 / $neighbour_smoothing)::FLOAT AS penalty
FROM pairs JOIN usual USING (neighbour) JOIN totals USING (sense)
