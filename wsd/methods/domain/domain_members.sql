-- One row a sense that is asked for and a term of it; by formula 3.4, also the terms of its hyponyms.
WITH asked AS (
    SELECT DISTINCT s.concept_id FROM senses s SEMI JOIN (FROM occurrences WHERE settled IS NULL) USING (name)
),
sources AS (
    SELECT concept_id, concept_id AS source_id FROM asked
    UNION
    SELECT a.concept_id, r.related_id
    FROM asked a JOIN stored.relations r USING (concept_id)
    WHERE $formula = '3.4' AND r.relation IN ('CHD', 'RN')
)
SELECT s.concept_id, l.lang, l.name, bool_or(s.source_id = s.concept_id) AS is_own
FROM sources s JOIN stored.lexicon l ON l.concept_id = s.source_id AND l.origin = 'term'
GROUP BY ALL
