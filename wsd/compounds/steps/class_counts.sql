-- One row a class of the two-word nominalisations: how many, their share, and the commonest three.
WITH pairs AS (SELECT relation, modifier || ' ' || head AS words, count(*) AS compounds FROM compounds GROUP BY ALL)
SELECT relation, sum(compounds)::BIGINT, round(sum(compounds) / sum(sum(compounds)) OVER (), 3),
       array_to_string(arg_min(words, (-compounds, words), 3), ', ')
FROM pairs GROUP BY relation ORDER BY 2 DESC, 1
