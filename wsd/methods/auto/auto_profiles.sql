-- One row a feature of a sense's profile, from the terminology or from the examples; the two add up to a vector
-- of length 1. Leaving them as separate rows saves grouping the much larger second.
WITH glosses AS (
    SELECT sense, feature, weight * $gloss_weight::FLOAT AS weight
    FROM auto_glosses SEMI JOIN (FROM auto_options SEMI JOIN auto_new USING (name)) USING (sense)
),
usage AS (
    -- It is scaled to a length that nears 1 as the examples add up.
    SELECT sense, examples / (examples + 3) AS trust, (trust / sqrt(square))::FLOAT AS factor
    FROM (SELECT sense, sum(weight * weight) AS square FROM auto_usage GROUP BY sense)
    JOIN (SELECT sense, sum(weight) AS examples FROM auto_examples GROUP BY sense) USING (sense)
),
lengths AS (
    -- An option without a gloss is not scaled up, or a single example would outweigh a whole profile.
    SELECT sense, sqrt(greatest(sum(square), 1))::FLOAT AS length
    FROM (
        SELECT sense, weight * weight AS square FROM glosses
        UNION ALL SELECT sense, trust * trust FROM usage
        UNION ALL SELECT sense, 2 * g.weight * u.weight * factor
                  FROM auto_usage u JOIN glosses g USING (sense, feature) JOIN usage USING (sense)
    )
    GROUP BY sense
),
scaled AS (
    SELECT sense, feature, weight / length AS weight FROM glosses JOIN lengths USING (sense)
    UNION ALL SELECT sense, feature, weight * factor / length
              FROM auto_usage JOIN (FROM usage JOIN lengths USING (sense)) USING (sense)
)
SELECT sense, feature, coarse(weight) AS weight FROM scaled WHERE weight >= $least_profile_weight::FLOAT
