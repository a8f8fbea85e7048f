-- One row a concept that has a definition.
SELECT coalesce(a.concept_id, d.concept_id) AS concept_id,
       min((d.source NOT IN ('MSH', 'NCI'), d.source, d.definition))[3] AS definition
FROM stored.raw_definitions d LEFT JOIN stored.aliases a ON a.alias = d.concept_id
GROUP BY 1
ORDER BY 1
