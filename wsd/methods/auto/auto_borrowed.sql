-- One row a feature that a short document borrows from its subdomain: the shorter, the more.
WITH short AS MATERIALIZED (
    SELECT d.doc, d.subdomain, coalesce(z.features, 0) AS features
    FROM auto_documents d
    SEMI JOIN auto_units USING (doc)
    LEFT JOIN (SELECT context, count(*) AS features FROM auto_features GROUP BY context) z ON z.context = d.doc
    WHERE coalesce(z.features, 0) < 30
)
SELECT z.doc AS context, s.feature, (s.weight * $subdomain_weight * (1 - z.features / 30))::FLOAT AS weight
FROM short z JOIN auto_subdomains s USING (subdomain)
