-- One row a labelled compound that a live English document has at the given place, in the given words if any.
-- An id can recur in several corpora: `readings` counts the different words found there.
WITH placed AS (
    SELECT l.item, d.doc, l.start_char, l.end_char, lower(d.text[l.start_char + 1 : l.end_char]) AS words,
           lower(l.modifier) AS modifier, lower(l.head) AS head
    FROM labelled l JOIN stored.live_documents d ON d.doc_id = l.doc_id AND l.corpus IN ('', d.corpus)
    WHERE d.lang = 'en' AND l.start_char < l.end_char AND l.end_char <= length(d.text)
)
SELECT item, min(doc) AS doc, start_char, end_char, count(DISTINCT words) AS readings
FROM placed
-- The words may be given as lemmas, so only their beginnings must agree.
WHERE starts_with(words, modifier[:1]) AND contains(words, head[: greatest(length(head) - 3, 1)])
GROUP BY item, start_char, end_char
