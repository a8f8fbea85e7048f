-- One row a feature of a context, with its weight in a vector of length 1. The slightest are dropped.
-- A feature that no other context has matches next to nothing, so it may not crowd out those that do.
WITH weighted AS (
    SELECT c.context, c.feature,
           CASE WHEN c.count <= 1 THEN c.count ELSE 1 + ln(c.count) / 2 END
           * coalesce(r.weight, (SELECT unseen_weight FROM auto_corpus)::FLOAT)
           * CASE WHEN r.contexts > 1 THEN 1 ELSE $lone_weight END AS weight
    FROM auto_counts c LEFT JOIN auto_rarity r USING (feature)
),
lengths AS (SELECT context, sqrt(sum(weight * weight)) AS length FROM weighted GROUP BY context)
SELECT context, feature, (weight / length)::FLOAT AS weight
FROM weighted JOIN lengths USING (context)
WHERE weight >= $least_weight::FLOAT * length
