-- One row a concept in `mentioned` and a concept above it. A concept that is in no hierarchy, such as one of
-- MeSH's supplementary records, is below its direct parents and the headings that it maps to.
WITH RECURSIVE loose_links AS MATERIALIZED (
    SELECT concept_id, related_id FROM relations ANTI JOIN ancestors USING (concept_id) WHERE relation IN ('PAR', 'RB')
),
reached AS (
    SELECT concept_id, concept_id AS broader_id FROM mentioned
    UNION
    SELECT r.concept_id, l.related_id FROM reached r JOIN loose_links l ON l.concept_id = r.broader_id
)
FROM reached
UNION
SELECT r.concept_id, a.ancestor_id FROM reached r JOIN ancestors a ON a.concept_id = r.broader_id
