-- One row a feature of an option, summed over the uses that it was given.
SELECT key, sense, 0::FLOAT AS known, coarse(sum(weight)::FLOAT) AS learned
FROM auto_lessons
GROUP BY key, sense
