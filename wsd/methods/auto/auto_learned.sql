-- One row a feature of an option, summed over the uses that it was given. A feature of one use alone
-- could only vouch for that use, and is dropped.
WITH sums AS (
    SELECT name, sense, feature, sum(probability * weight)::FLOAT AS weight, min(draw) AS first, max(draw) AS last
    FROM auto_lessons GROUP BY ALL
),
shared AS (SELECT name, feature FROM sums GROUP BY ALL HAVING min(first) <> max(last))
SELECT name, sense, feature, weight FROM sums SEMI JOIN shared USING (name, feature)
