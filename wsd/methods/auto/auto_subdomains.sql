-- One row a typical feature of a subdomain, in a vector of length 1.
WITH sums AS (
    SELECT d.subdomain, f.feature, sum(f.weight)::FLOAT AS weight, count(*) AS documents
    FROM auto_features f JOIN auto_documents d ON d.doc = f.context
    WHERE $window = 'subdomain' AND f.weight >= $example_weight::FLOAT
    GROUP BY ALL
),
typical AS (
    FROM sums
    WHERE documents > 1 OR (SELECT contexts FROM auto_corpus) < 1000
    QUALIFY row_number() OVER (PARTITION BY subdomain ORDER BY weight DESC, feature) <= 30
)
SELECT subdomain, feature, (weight / sqrt(sum(weight * weight) OVER (PARTITION BY subdomain)))::FLOAT AS weight
FROM typical
