-- One row a feature of a sampled use, and the option that this use probably has.
SELECT u.draw, u.name, p.sense, p.probability, f.feature, f.weight
FROM auto_posteriors p
JOIN auto_units u USING (unit)
JOIN auto_new n ON n.name = u.name
JOIN auto_features f USING (context)
WHERE p.probability >= $least_probability AND f.weight >= $lesson_weight AND f.feature <> n.own_word
