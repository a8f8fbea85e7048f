-- One row an option, with the number of sampled uses whose documents were indexed with it.
SELECT s.name, o.sense, count(*) AS uses
FROM auto_sample s
JOIN auto_options o USING (name)
SEMI JOIN auto_headings USING (doc, concept_id)
GROUP BY ALL
