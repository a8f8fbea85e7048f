-- One row a sampled use that self-training learns from, and the option that it probably has.
-- A name whose uses all go one way has nothing to learn.
SELECT row_number() OVER ()::INTEGER AS pupil, u.context, u.draw, u.name, p.sense, p.probability, r.own_word
FROM auto_posteriors p
JOIN auto_units u USING (unit)
JOIN auto_priors r ON r.name = p.name AND r.sense = p.sense
WHERE p.probability > $least_probability
QUALIFY min(p.sense) OVER (PARTITION BY p.name) <> max(p.sense) OVER (PARTITION BY p.name)
