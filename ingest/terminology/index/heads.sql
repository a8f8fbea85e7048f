-- One row a word that ends longer names: how many concepts it heads, and how many of those are disorders.
SELECT head, count(DISTINCT concept_id) AS concepts, count(DISTINCT concept_id) FILTER (is_disorder) AS disorders
FROM phrases
WHERE len(words) > 1
GROUP BY head
