-- One row a feature of an option, summed over the uses that it was given.
SELECT key, sense, coarse(sum(weight)::FLOAT) AS weight
FROM auto_lessons
GROUP BY key, sense
