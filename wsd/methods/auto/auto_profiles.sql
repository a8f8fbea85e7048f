-- One row a feature of a sense's profile: what the terminology and the examples say of it.
WITH merged AS MATERIALIZED (
    SELECT sense, feature, sum(weight)::FLOAT AS weight
    FROM (
        SELECT sense, feature, weight * $gloss_weight::FLOAT AS weight
        FROM auto_glosses SEMI JOIN (FROM auto_options SEMI JOIN auto_new USING (name)) USING (sense)
        UNION ALL FROM auto_usage
    )
    GROUP BY ALL
),
lengths AS (SELECT sense, sqrt(sum(weight * weight))::FLOAT AS length FROM merged GROUP BY sense)
SELECT sense, feature, coarse(weight / length) AS weight
FROM merged JOIN lengths USING (sense)
WHERE weight >= $least_profile_weight::FLOAT * length
