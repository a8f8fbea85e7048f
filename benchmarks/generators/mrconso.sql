-- One row of MRCONSO: MeSH's names, then $rows in all with combinations of them, about four a concept.
WITH size AS (SELECT count(*) AS size FROM known),
made AS (SELECT i, hash(i) % size AS first, skewed(i + $names, size) AS second FROM range($rows) r(i), size WHERE i >= size),
names AS (
    SELECT 'C' || concept_id AS cui, term, concept_id AS code, 'MSH' AS source FROM known
    UNION ALL
    SELECT 'C' || i // 4,
           CASE WHEN i % 500 = 0 THEN a.term
                WHEN i % 10 = 1 THEN made_up_word(i) || ' ' || split_part(b.term, ' ', 1)
                ELSE split_part(b.term, ' ', 1) || ' ' || a.term END,
           'X', 'GEN'
    FROM made JOIN known a ON a.n = first JOIN known b ON b.n = second
)
SELECT printf('%s|ENG|P|L|PF|S|Y|A%d|||%s|%s|MH|%s|%s|0|N||', cui, row_number() OVER (), code, source, code, term)
FROM names
