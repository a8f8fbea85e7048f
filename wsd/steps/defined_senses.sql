-- One row a short form and a concept that documents define it as; NULL for long forms outside the lexicon.
SELECT d.name, l.concept_id, count(*) AS documents,
       count(*) / sum(count(*)) OVER (PARTITION BY d.name) AS share
FROM scope_definitions d
LEFT JOIN stored.lexicon l ON l.name = d.long_name
WHERE getvariable('definitions_count')
GROUP BY d.name, l.concept_id
