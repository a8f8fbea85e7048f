-- One row a word that German text is read with: a German one-word name, with an English one for its concept;
-- or a word of English names, which may be a cognate. Where two share a skeleton, the later row counts.
WITH one_word AS MATERIALIZED (
    FROM (FROM stored.terms WHERE lang = 'de' UNION ALL FROM stored.terms WHERE lang IS NULL AND term <> upper(term))
    WHERE regexp_full_match(term, '[\pL\pM]{3,}')
),
english AS (
    SELECT concept_id, lower(min((rank, length(term), term))[3]) AS english
    FROM stored.terms SEMI JOIN one_word USING (concept_id)
    WHERE lang = 'en' AND regexp_full_match(term, '[A-Z]?[a-z]{3,}')
    GROUP BY concept_id
),
german AS (
    SELECT lower(nfc_normalize(t.term)) AS word, 'name' AS kind, e.english, e.english IS NOT NULL AS is_name, -t.rank AS weight
    FROM one_word t LEFT JOIN english e USING (concept_id)
),
cognates AS (
    SELECT word, CASE WHEN is_name THEN 'english name' ELSE 'cognate' END, word, is_name, uses
    FROM word_uses
    WHERE regexp_full_match(word, '[a-z]{4,}')
)
SELECT word, kind, english FROM (FROM german UNION ALL FROM cognates) ORDER BY is_name, weight, word, english
