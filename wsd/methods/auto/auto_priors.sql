-- One row an option, with the share of its name's uses that it is believed to have.
WITH counts AS (
    SELECT o.name, o.sense, o.belief * $belief_weight + coalesce(p.uses, 0) AS uses
    FROM auto_options o
    SEMI JOIN auto_new USING (name)
    LEFT JOIN (SELECT name, sense, sum(probability) AS uses FROM auto_posteriors GROUP BY ALL) p USING (name, sense)
)
SELECT name, sense, (uses / sum(uses) OVER (PARTITION BY name))::FLOAT AS share FROM counts
