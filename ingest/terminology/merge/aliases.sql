-- One row a MeSH record that UMLS knows: the concept that it is merged into.
SELECT alias, min((rank, concept_id))[2] AS concept_id
FROM stored.raw_aliases
WHERE alias IS NOT NULL
GROUP BY alias
