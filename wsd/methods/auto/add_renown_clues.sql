-- Outside English, a sense that the corpus and the indexing often speak of is the likelier one.
INSERT INTO auto_clues
SELECT u.unit, o.sense, 'common in the corpus', $renown_weight * ln(1 + r.uses / $renown_smoothing)
FROM auto_units u
SEMI JOIN (FROM auto_documents WHERE lang <> 'en') USING (doc)
JOIN auto_options o USING (name)
JOIN auto_renown r USING (sense)
