-- One row a feature of an option's profile: what the terminology and the examples say of its sense.
-- A name's own word is left out: every use has it, so it cannot tell the senses apart.
WITH merged AS MATERIALIZED (
    SELECT sense, feature, sum(weight)::FLOAT AS weight
    FROM (SELECT sense, feature, weight * $gloss_weight AS weight FROM auto_glosses UNION ALL FROM auto_usage)
    GROUP BY ALL
),
lengths AS (SELECT sense, sqrt(sum(weight * weight))::FLOAT AS length FROM merged GROUP BY sense)
SELECT o.name, sense, m.feature, m.weight / l.length AS weight
FROM merged m
JOIN lengths l USING (sense)
JOIN (FROM auto_options JOIN auto_new USING (name)) o USING (sense)
WHERE m.weight >= $least_profile_weight * l.length AND m.feature <> o.own_word
