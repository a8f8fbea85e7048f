-- One row an option of a unit, with its probability.
WITH odds AS (
    SELECT s.unit, s.name, s.sense,
           p.share * exp(greatest(least(s.known + s.learned + s.clues, 300), -300)::DOUBLE) AS odds
    FROM auto_scores s JOIN auto_priors p USING (name, sense)
)
SELECT unit, name, sense, (odds / total)::FLOAT AS probability
FROM odds JOIN (SELECT unit, sum(odds) AS total FROM odds GROUP BY unit) USING (unit)
