-- One row a typical feature of a subdomain, in a vector of length 1.
WITH places AS MATERIALIZED (
    SELECT subdomain, row_number() OVER ()::INTEGER AS place FROM auto_documents GROUP BY subdomain
),
sums AS (
    SELECT d.place, f.feature, sum(f.weight)::FLOAT AS weight, count(*) AS documents
    FROM auto_features f JOIN (FROM auto_documents JOIN places USING (subdomain)) d ON d.doc = f.context
    WHERE $window = 'subdomain' AND f.weight >= $example_weight::FLOAT
    GROUP BY ALL
),
typical AS (
    FROM sums
    WHERE documents > 1 OR (SELECT contexts FROM auto_corpus) < 1000
    QUALIFY row_number() OVER (PARTITION BY place ORDER BY weight DESC, feature) <= 30
)
SELECT subdomain, feature, (weight / sqrt(sum(weight * weight) OVER (PARTITION BY place)))::FLOAT AS weight
FROM typical JOIN places USING (place)
