-- One row a mention with enough words on both sides in its sentence: their part-of-speech pattern and lemmas.
-- An attribute that does not count is empty. Only the documents with keys from $first to $last.
WITH units AS NOT MATERIALIZED (FROM scope_units WHERE doc BETWEEN $first AND $last),
classes AS (
    SELECT tag, CASE WHEN regexp_matches(tag, $n_tags) THEN 'N' WHEN regexp_matches(tag, $v_tags) THEN 'V'
                     WHEN regexp_matches(tag, $a_tags) THEN 'A' ELSE '-' END AS class
    FROM (SELECT DISTINCT tag FROM units)
),
words AS (
    SELECT doc, sentence, start_char, class, if($words = 'all' OR class <> '-', lower(lemma), '') AS lemma
    FROM units JOIN classes USING (tag)
    WHERE regexp_matches(word, '[\pL\pN]')
),
-- NULL where the sentence ends too soon.
sides AS MATERIALIZED (
    SELECT doc, start_char,
           if($context = 5, lag(class, 2) OVER line, '') || lag(class) OVER line AS left_classes,
           class || lead(class) OVER line || if($context = 5, lead(class, 2) OVER line, '') AS right_classes,
           if($context = 5, lag(lemma, 2) OVER line, '') AS left2, lag(lemma) OVER line AS left1,
           lead(lemma) OVER line AS right1, if($context = 5, lead(lemma, 2) OVER line, '') AS right2
    FROM words
    WINDOW line AS (PARTITION BY doc, sentence ORDER BY start_char)
)
SELECT m.doc, m.start_char, reading(m.kind, m.name, m.long_name) AS name, l.left_classes || r.right_classes AS pattern,
       l.left2, l.left1, r.right1, r.right2
FROM (FROM scope_mentions WHERE doc BETWEEN $first AND $last) m
ASOF JOIN sides l ON l.doc = m.doc AND l.start_char <= m.start_char
ASOF JOIN sides r ON r.doc = m.doc AND r.start_char < m.end_char
WHERE pattern IS NOT NULL AND reading(m.kind, m.name, m.long_name) IN (SELECT name FROM ambiguity)
