-- One row a sampled use that self-training learns from, and the option that it probably has.
-- It is spared where it has little to teach: a name whose uses nearly all go one way, and a very common
-- name, whose senses the examples cover.
WITH likely AS (
    SELECT u.context, u.draw, u.name, p.sense, p.probability, r.own_word
    FROM auto_posteriors p
    JOIN auto_units u USING (unit)
    JOIN auto_priors r ON r.name = p.name AND r.sense = p.sense
    WHERE p.probability > $least_probability AND u.uses <= $most_uses
),
divided AS (
    SELECT name FROM (SELECT name, count(*) AS uses FROM likely GROUP BY name, sense)
    GROUP BY name HAVING max(uses) < 0.98 * sum(uses)
)
SELECT row_number() OVER ()::INTEGER AS pupil, * FROM likely SEMI JOIN divided USING (name)
