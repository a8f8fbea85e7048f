-- One row a unit: its best sense, how likely that is among the senses, and how likely any sense is at all.
-- The evidence is not independent, so the probabilities are flattened to make them calibrated.
WITH flattened AS (
    SELECT p.unit, o.concept_id, pow(p.probability + 1e-30, $flattening) AS weight
    FROM auto_posteriors p JOIN auto_options o USING (name, sense)
)
SELECT unit,
       (min((-weight::FLOAT, concept_id)) FILTER (concept_id IS NOT NULL))[2] AS concept_id,
       max(weight) FILTER (concept_id IS NOT NULL) / sum(weight) FILTER (concept_id IS NOT NULL) AS confidence,
       sum(weight) FILTER (concept_id IS NOT NULL) / sum(weight) AS link
FROM flattened
GROUP BY unit
