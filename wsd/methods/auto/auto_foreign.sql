-- One row a sense of an ambiguous name outside English.
SELECT DISTINCT concept_id
FROM (FROM stored.lexicon WHERE lang <> 'en' QUALIFY count(*) OVER (PARTITION BY name) > 1)
