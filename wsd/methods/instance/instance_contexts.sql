-- One row a mention with enough words on both sides in its sentence: their part-of-speech pattern and lemmas.
-- An attribute that does not count is empty.
WITH classes AS (
    SELECT tag, CASE WHEN regexp_matches(tag, $n_tags) THEN 'N' WHEN regexp_matches(tag, $v_tags) THEN 'V'
                     WHEN regexp_matches(tag, $a_tags) THEN 'A' ELSE '-' END AS class
    FROM (SELECT DISTINCT tag FROM instance_units)
),
words AS (
    SELECT doc, sentence, start_char, class, if($words = 'all' OR class <> '-', lower(lemma), '') AS lemma
    FROM instance_units JOIN classes USING (tag)
    WHERE regexp_matches(word, '[\pL\pN]') AND doc IN (SELECT doc FROM instance_mentions)
),
sentences AS (
    SELECT doc, sentence, list_sort(list((start_char, class, lemma))) AS words FROM words GROUP BY doc, sentence
),
placed AS (
    SELECT m.doc, m.start_char, m.name, s.words, $context // 2 AS reach,
           len(list_filter(s.words, lambda w: w[1] <= m.start_char)) AS first,
           len(list_filter(s.words, lambda w: w[1] < m.end_char)) AS last
    FROM instance_mentions m JOIN sentences s USING (doc, sentence)
),
around AS (
    SELECT doc, start_char, name, words[first - 1] AS left1, words[last] AS own, words[last + 1] AS right1,
           CASE WHEN reach = 2 THEN words[first - 2] END AS left2,
           CASE WHEN reach = 2 THEN words[last + 2] END AS right2
    FROM placed
    WHERE first > reach AND last + reach <= len(words)
)
SELECT doc, start_char, name, concat(left2[2], left1[2], own[2], right1[2], right2[2]) AS pattern,
       coalesce(left2[3], '') AS left2, left1[3] AS left1, right1[3] AS right1, coalesce(right2[3], '') AS right2
FROM around
