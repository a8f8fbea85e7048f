-- One row a feature that a short document borrows from its subdomain: the shorter, the more.
WITH sizes AS (
    SELECT d.doc, d.subdomain, count(f.feature) AS features
    FROM auto_documents d LEFT JOIN auto_features f ON f.context = d.doc
    GROUP BY ALL
    HAVING features < 30
)
SELECT z.doc AS context, s.feature, (s.weight * $subdomain_weight * (1 - z.features / 30))::FLOAT AS weight
FROM sizes z JOIN auto_subdomains s USING (subdomain)
