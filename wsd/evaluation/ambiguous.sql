-- One row a language: how the gold mentions fared that have several candidates. The others need no method.
SELECT lang, count(*) AS instances, count(chosen) AS decided, count(*) FILTER (is_right) AS correct,
       sum(len(list_intersect(gold, candidates)) / len(candidates)) AS by_chance
FROM outcomes
WHERE gold IS NOT NULL AND len(candidates) > 1
GROUP BY lang
ORDER BY lang
