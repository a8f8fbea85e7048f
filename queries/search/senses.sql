-- One row a sense of a name in $names: from the terminology, or from documents' definitions in the run $run.
SELECT name, concept_id FROM stored.lexicon WHERE name IN $names
UNION
SELECT name, concept_id FROM stored.run_senses WHERE name IN $names AND run = $run
