-- One row a concept's semantic type.
SELECT coalesce(a.concept_id, t.concept_id) AS concept_id, t.type_id, min(coalesce(t.name, n.name)) AS name
FROM stored.raw_types t
LEFT JOIN stored.aliases a ON a.alias = t.concept_id
LEFT JOIN stored.network_nodes n USING (type_id)
GROUP BY 1, 2
ORDER BY 1, 2
