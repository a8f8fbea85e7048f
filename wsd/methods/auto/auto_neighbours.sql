-- One row a sense and a word seen next to its unambiguous mentions: how many times likelier it is there than
-- next to any mention, times the sense's mentions. `seen` is that number of mentions.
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
SELECT sense, neighbour, (count / (share + 2e-4))::FLOAT AS lift, (sum(count) OVER (PARTITION BY sense) / 2)::FLOAT AS seen
FROM pairs JOIN usual USING (neighbour)
