-- One row a feature of a sense as the corpus uses it: the average of its examples, in a vector whose length
-- nears 1 as the examples add up.
WITH sums AS MATERIALIZED (
    SELECT e.sense, f.feature, sum(e.weight * f.weight)::FLOAT AS weight
    FROM auto_examples e JOIN auto_features f USING (context)
    WHERE f.weight >= $example_weight::FLOAT
    GROUP BY ALL
),
trust AS (SELECT sense, sum(weight) / (sum(weight) + 3) AS trust FROM auto_examples GROUP BY sense),
factors AS (
    SELECT sense, (any_value(trust) / sqrt(sum(weight * weight)))::FLOAT AS factor
    FROM sums JOIN trust USING (sense) GROUP BY sense
)
SELECT sense, feature, weight * factor AS weight FROM sums JOIN factors USING (sense)
