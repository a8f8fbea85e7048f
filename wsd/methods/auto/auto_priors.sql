-- One row an option of a name in `auto_new`, with the share of the name's uses that it is believed to have.
WITH counts AS (
    SELECT o.name, o.sense, n.own_word,
           $belief_weight * o.belief + coalesce(p.uses, 0) + $indexed_weight * coalesce(i.uses, 0) AS uses
    FROM auto_options o
    JOIN auto_new n USING (name)
    LEFT JOIN (SELECT name, sense, sum(probability) AS uses FROM auto_posteriors GROUP BY ALL) p USING (name, sense)
    LEFT JOIN auto_indexed i USING (name, sense)
)
SELECT name, sense, own_word, (uses / sum(uses) OVER (PARTITION BY name))::FLOAT AS share FROM counts
