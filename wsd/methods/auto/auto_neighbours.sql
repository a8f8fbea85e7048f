-- One row a sense and a word seen next to its unambiguous mentions. `bonus` less `penalty` is the log of how
-- much likelier the word is there than next to any mention; a word never seen there has the penalty alone.
WITH adjacent AS (
    SELECT DISTINCT sense, context, unnest(neighbour_keys(before, after)) AS neighbour
    FROM auto_mentions
    WHERE sense IN (SELECT sense FROM auto_options)
),
pairs AS (SELECT sense, neighbour, count(*) AS count FROM adjacent GROUP BY ALL),
usual AS (
    SELECT neighbour, 2 * count(*) / ((SELECT count(*) FROM auto_mentions) * 2 + 1000) AS share
    FROM (SELECT unnest(neighbour_keys(before, after)) AS neighbour FROM auto_mentions)
    GROUP BY neighbour
)
SELECT sense, neighbour,
       coarse(ln(1 + count / (share + 2e-4) / $neighbour_smoothing)::FLOAT) AS bonus,
       ln(1 + sum(count) OVER (PARTITION BY sense) / 2 / $neighbour_smoothing)::FLOAT AS penalty
FROM pairs JOIN usual USING (neighbour)
