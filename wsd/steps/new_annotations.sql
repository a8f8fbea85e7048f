-- One row a linked mention of the batch, with its concept's name.
WITH linked AS MATERIALIZED (FROM decisions WHERE linked)
SELECT x.doc, x.sentence, x.start_char, x.end_char, x.text, x.concept_id, c.name, x.senses, x.method,
       round(x.confidence::DOUBLE, 3), x.negated
FROM linked x
LEFT JOIN (FROM stored.concepts WHERE concept_id IN (SELECT concept_id FROM linked)) c USING (concept_id)
ORDER BY x.doc, x.start_char
