-- One row a generated abstract: halves of two real ones that are neighbours in a journal, and between them a
-- sentence of MeSH names and made-up words. Names, words and journals are skewed, and the vocabulary keeps growing.
WITH real AS (
    SELECT row_number() OVER (ORDER BY subdomain, doc_id) - 1 AS n, doc_id, subdomain, string_split(text, '. ') AS parts
    FROM documents
    WHERE lang = 'en' AND length(text) > length(title) + 100
),
size AS (SELECT count(*) AS size, (SELECT count(*) FROM known) AS names FROM real),
drawn AS (
    SELECT i, hash(i) % size AS first, (first + 1 + hash(i, 1) % 20) % size AS second FROM range($first, $last) r(i), size
),
sentences AS (
    SELECT i, string_agg(k.term || ' with ' || made_up_word(skewed(-8 * i - place, 1e8)), ' and ' ORDER BY place) AS text
    FROM (SELECT i, place, skewed(8 * i + place, names) AS n FROM drawn, range(4) p(place), size) JOIN known k USING (n)
    GROUP BY i
),
indexed AS (SELECT doc_id, list(concept_id ORDER BY concept_id) AS headings FROM headings GROUP BY doc_id)
SELECT i AS id, 'en' AS lang, a.subdomain || ' ' || skewed(i, 8) AS subdomain, h.headings,
       concat_ws('. ', array_to_string(a.parts[:len(a.parts) // 2], '. '), 'We saw ' || s.text,
                 array_to_string(b.parts[len(b.parts) // 2 + 1:], '. ')) AS text
FROM drawn JOIN real a ON a.n = first JOIN real b ON b.n = second JOIN sentences s USING (i)
LEFT JOIN indexed h ON h.doc_id = a.doc_id
ORDER BY i
