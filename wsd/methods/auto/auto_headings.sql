-- One row a heading that may teach, if a name that has to be decided can stand for it.
FROM stored.teaching_headings
WHERE list_contains($sources, 'mrcoc') AND concept_id IN (SELECT concept_id FROM auto_options UNION FROM auto_foreign)
