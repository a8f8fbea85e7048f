-- One row a mention, or the ambiguous last word of a multiword term, which longest match would otherwise hide.
FROM live
UNION ALL
SELECT * EXCLUDE (word)
       REPLACE (end_char - length(word) AS start_char, word AS text, head_name AS name, 'head' AS kind, name AS long_name)
FROM (SELECT *, regexp_extract(text, '[\pL\pM\pN]+$') AS word FROM live WHERE kind = 'term' AND head_name IS NOT NULL)
WHERE head_name IN (SELECT name FROM stored.lexicon GROUP BY name HAVING count(*) > 1) AND word NOT IN ('', text)
