-- One row an option of a unit, with the log odds that the unit's own evidence gives it.
-- A unit that took part in self-training is taken back out of it. Similarities are divided by the unit's
-- strongest, so that a close match is not drowned by a long shared topic, nor a faint one ignored.
WITH similarities AS (
    SELECT u.unit, u.name, o.sense,
           greatest(coalesce(s.known, 0),
                    CASE WHEN o.is_guess
                         THEN $guess_floor * (SELECT contexts / (contexts + 1000) FROM auto_corpus) END) AS known,
           (coalesce(s.learned, 0) - coalesce(t.overlap, 0))
           / (greatest(coalesce(b.uses, 0) - coalesce(t.weight, 0), 0) + $learned_smoothing) AS learned
    FROM auto_units u
    JOIN auto_options o USING (name)
    LEFT JOIN auto_similarity s USING (unit, sense)
    LEFT JOIN (SELECT name, sense, sum(weight) AS uses FROM auto_taught GROUP BY ALL) b USING (name, sense)
    LEFT JOIN auto_taught t USING (draw, name, sense)
),
scales AS (SELECT unit, $sharpness / (max(known) + $faint) AS scale FROM similarities GROUP BY unit),
clues AS (SELECT unit, sense, sum(score) AS score FROM auto_clues GROUP BY ALL)
SELECT unit, name, sense, (scale * known)::FLOAT AS known, (scale * learned * $learned_weight)::FLOAT AS learned,
       coalesce(c.score, 0)::FLOAT AS clues, scale::FLOAT AS scale
FROM similarities JOIN scales USING (unit) LEFT JOIN clues c USING (unit, sense)
