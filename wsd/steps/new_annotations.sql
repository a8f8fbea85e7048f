-- One row a linked mention of the batch, with its concept's name.
SELECT x.doc, x.sentence, x.start_char, x.end_char, x.text, x.concept_id, c.name, x.senses, x.method,
       round(x.confidence::DOUBLE, 3), x.negated
FROM decisions x
LEFT JOIN (FROM stored.concepts WHERE concept_id IN (SELECT concept_id FROM decisions)) c USING (concept_id)
WHERE x.linked
ORDER BY x.doc, x.start_char
