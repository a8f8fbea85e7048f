-- One row a sampled use and the option that it taught: its weight, and its dot product with its own lesson.
WITH products AS (SELECT pupil, sum(weight * weight) AS product FROM auto_lessons GROUP BY pupil)
SELECT draw, name, sense, sum(probability)::FLOAT AS weight, sum(coalesce(product, 0) / probability)::FLOAT AS overlap
FROM auto_pupils LEFT JOIN products USING (pupil)
GROUP BY ALL
