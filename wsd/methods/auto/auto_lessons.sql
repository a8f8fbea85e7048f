-- One row a feature of a use that self-training learns from.
SELECT p.pupil, xor(p.name, f.feature) AS key, p.sense, p.probability * f.weight AS weight
FROM auto_features f JOIN auto_pupils p USING (context)
WHERE f.weight >= $lesson_weight::FLOAT AND f.feature <> p.own_word
