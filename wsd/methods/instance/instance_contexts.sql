-- One row a mention with enough words on both sides in its sentence: their part-of-speech pattern and lemmas.
-- An attribute that does not count is empty. Only the documents with keys from $first to $last.
WITH units AS NOT MATERIALIZED (FROM scope_units WHERE doc BETWEEN $first AND $last),
classes AS (
    SELECT tag, CASE WHEN regexp_matches(tag, $n_tags) THEN 'N' WHEN regexp_matches(tag, $v_tags) THEN 'V'
                     WHEN regexp_matches(tag, $a_tags) THEN 'A' ELSE '-' END AS class
    FROM (SELECT DISTINCT tag FROM units)
),
words AS MATERIALIZED (
    SELECT doc, sentence, start_char, (row_number() OVER (PARTITION BY doc ORDER BY start_char))::INTEGER AS number,
           class, if($words = 'all' OR class <> '-', lower(lemma), '') AS lemma
    FROM units JOIN classes USING (tag)
    WHERE regexp_matches(word, '[\pL\pN]')
),
outer_words AS (FROM words WHERE $context = 5),
placed AS MATERIALIZED (
    SELECT m.doc, m.sentence, m.start_char, reading(m.kind, m.name, m.long_name) AS name,
           own.number AS first, head.number AS last, head.class
    FROM (FROM scope_mentions WHERE doc BETWEEN $first AND $last) m
    ASOF JOIN words own ON own.doc = m.doc AND own.start_char <= m.start_char
    ASOF JOIN words head ON head.doc = m.doc AND head.start_char < m.end_char
    WHERE reading(m.kind, m.name, m.long_name) IN (SELECT name FROM ambiguity)
)
SELECT p.doc, p.start_char, p.name, concat(l2.class, l1.class, p.class, r1.class, r2.class) AS pattern,
       coalesce(l2.lemma, '') AS left2, l1.lemma AS left1, r1.lemma AS right1, coalesce(r2.lemma, '') AS right2
FROM placed p
JOIN words l1 ON l1.doc = p.doc AND l1.number = p.first - 1 AND l1.sentence = p.sentence
JOIN words r1 ON r1.doc = p.doc AND r1.number = p.last + 1 AND r1.sentence = p.sentence
LEFT JOIN outer_words l2 ON l2.doc = p.doc AND l2.number = p.first - 2 AND l2.sentence = p.sentence
LEFT JOIN outer_words r2 ON r2.doc = p.doc AND r2.number = p.last + 2 AND r2.sentence = p.sentence
WHERE $context = 3 OR l2.number IS NOT NULL AND r2.number IS NOT NULL
