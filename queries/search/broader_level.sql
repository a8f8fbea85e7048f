-- One row a mentioned concept and one that is first reached at $level, by a step up from a concept in no hierarchy.
-- Such a concept, like one of MeSH's supplementary records, is below its parents and the headings that it maps to.
WITH loose AS (FROM reached r WHERE level = $level - 1 AND broader_id NOT IN (SELECT concept_id FROM ancestors)),
steps AS (
    SELECT r.concept_id, l.related_id AS broader_id
    FROM loose r JOIN relations l ON l.concept_id = r.broader_id
    WHERE l.relation IN ('PAR', 'RB')
    LIMIT $most
)
SELECT *, $level::INTEGER AS level FROM steps
