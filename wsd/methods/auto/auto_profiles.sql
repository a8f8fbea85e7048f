-- One row a feature of a sense's profile, from the terminology or from the examples; the two add up to a vector
-- of length 1. Leaving them as separate rows saves grouping the much larger second.
WITH glosses AS (
    SELECT sense, feature, weight * $gloss_weight::FLOAT AS weight
    FROM auto_glosses SEMI JOIN (FROM auto_options SEMI JOIN auto_new USING (name)) USING (sense)
),
parts AS NOT MATERIALIZED (FROM glosses UNION ALL FROM auto_usage),
lengths AS (
    -- An option without a gloss is not scaled up, or a single example would outweigh a whole profile.
    SELECT sense, sqrt(greatest(sum(square), 1))::FLOAT AS length
    FROM (
        SELECT sense, weight * weight AS square FROM parts
        UNION ALL SELECT sense, 2 * g.weight * u.weight FROM auto_usage u JOIN glosses g USING (sense, feature)
    )
    GROUP BY sense
)
SELECT sense, feature, coarse(weight / length) AS weight
FROM parts JOIN lengths USING (sense)
WHERE weight >= $least_profile_weight::FLOAT * length
