-- One row a concept that has a name. English comes first; a term table's name counts only if there is no
-- other, and then its longest, which is the least likely to be the ambiguous one.
WITH named AS (
    SELECT concept_id,
           min((rank = 3, coalesce(lang, 'en') <> 'en', rank, -length(term), term, source)) AS best
    FROM stored.terms
    GROUP BY concept_id
),
defined AS (
    SELECT coalesce(a.concept_id, d.concept_id) AS concept_id,
           min((d.source NOT IN ('MSH', 'NCI'), d.source, d.definition))[3] AS definition
    FROM stored.raw_definitions d LEFT JOIN stored.aliases a ON a.alias = d.concept_id
    GROUP BY 1
)
SELECT concept_id, best[5] AS name, definition, best[6] AS source
FROM named LEFT JOIN defined USING (concept_id)
ORDER BY concept_id
