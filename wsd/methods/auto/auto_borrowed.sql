-- One row a feature that a short document borrows from its subdomain: the shorter, the more.
WITH asked AS (SELECT doc, subdomain FROM auto_documents SEMI JOIN auto_units USING (doc)),
sizes AS (
    SELECT context AS doc, count(*) AS features
    FROM auto_known_features WHERE context IN (SELECT doc FROM asked) GROUP BY context
),
short AS MATERIALIZED (
    SELECT doc, subdomain, coalesce(z.features, 0) AS features
    FROM asked LEFT JOIN sizes z USING (doc)
    WHERE coalesce(z.features, 0) < 30
)
SELECT z.doc AS context, s.feature, (s.weight * $subdomain_weight * (1 - z.features / 30))::FLOAT AS weight
FROM short z JOIN auto_subdomains s USING (subdomain)
