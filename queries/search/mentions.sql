-- One row a mention in the document $doc, from the latest run.
WITH own AS MATERIALIZED (FROM stored.decisions WHERE doc = $doc AND run = latest_run() AND linked)
SELECT 0, x.sentence, x.start_char, x.end_char, x.text, x.concept_id, c.name, x.senses, x.method,
       round(x.confidence::DOUBLE, 3), x.negated
FROM own x LEFT JOIN (FROM concepts SEMI JOIN own USING (concept_id)) c USING (concept_id)
ORDER BY x.start_char, x.end_char
