-- One row an id that stands for another concept: a MeSH record that UMLS knows, or a retired id.
SELECT alias, min((rank, concept_id))[2] AS concept_id
FROM (FROM stored.raw_aliases UNION ALL SELECT retired_id, concept_id, 0 FROM stored.raw_merges)
WHERE alias IS NOT NULL
GROUP BY alias
