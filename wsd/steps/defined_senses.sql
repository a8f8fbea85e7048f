-- One row a short form and a concept that documents define it as; NULL for long forms outside the lexicon.
-- They are wanted only by a method that can also decide for none of them.
SELECT d.name, l.concept_id, count(*) AS documents,
       count(*) / sum(count(*)) OVER (PARTITION BY d.name) AS share
FROM scope_definitions d
LEFT JOIN stored.lexicon l ON l.name = d.long_name
WHERE $is_wanted
GROUP BY d.name, l.concept_id
