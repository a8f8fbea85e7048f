-- One row a drawn compound of the part that is asked for, with its sentence. `pool` has every two-word nominalisation.
WITH gold_items AS (FROM pool ORDER BY lot LIMIT 1000),
others AS (FROM pool ANTI JOIN gold_items USING (pmid)),
random_items AS (FROM others ORDER BY lot LIMIT 1000),
new_pairs AS (
    SELECT *, count(*) OVER (PARTITION BY modifier, head) AS frequency
    FROM others ANTI JOIN random_items USING (modifier, head)
    QUALIFY row_number() OVER (PARTITION BY modifier, head ORDER BY lot) = 1
),
varied_items AS (FROM new_pairs QUALIFY row_number() OVER (PARTITION BY head ORDER BY lot) <= 4 ORDER BY lot LIMIT 1800),
common_items AS (FROM new_pairs ANTI JOIN varied_items USING (modifier, head) ORDER BY frequency DESC, lot LIMIT 1500),
drawn AS (
    SELECT *, d.text[p.start_char + 1 : p.end_char] AS words
    FROM query_table($part || '_items') p JOIN stored.documents d USING (doc)
)
SELECT d.pmid, d.start_char, d.end_char,
       regexp_extract(d.words, '^[^\s\pZ]+'), regexp_extract(d.words, '[^\s\pZ]+$'), d.verb,
       d.text[s.start_char + 1 : d.start_char] || '[[' || d.words || ']]' || d.text[d.end_char + 1 : s.end_char]
FROM drawn d JOIN stored.tagged_sentences s USING (doc, sentence)
ORDER BY d.lot
