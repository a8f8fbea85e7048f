-- One row a sampled use and an option that it taught: its weight, and its dot product with its own lesson.
WITH own_products AS (
    SELECT draw, name, sense, sum(probability * l.weight * l.weight) AS overlap
    FROM auto_lessons l SEMI JOIN auto_learned USING (name, sense, feature)
    GROUP BY ALL
),
weights AS (
    SELECT u.draw, u.name, p.sense, sum(p.probability) AS weight
    FROM auto_posteriors p JOIN auto_units u USING (unit)
    WHERE p.probability >= $least_probability
    GROUP BY ALL
)
SELECT draw, name, sense, weight::FLOAT AS weight, coalesce(overlap, 0)::FLOAT AS overlap
FROM weights LEFT JOIN own_products USING (draw, name, sense)
