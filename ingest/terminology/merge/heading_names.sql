-- One row a name that can stand for a heading. Entry terms count, since old headings become entry terms,
-- and are taken to their record's concept. A name that is still ambiguous among its best rank is left out.
WITH records AS (
    SELECT r.concept_id, a.concept_id AS record
    FROM stored.raw_aliases r JOIN stored.aliases a USING (alias)
    WHERE r.alias LIKE 'D%'
    UNION SELECT concept_id, concept_id FROM stored.trees
    UNION SELECT concept_id, concept_id FROM stored.concepts WHERE concept_id LIKE 'D%' OR source <> 'MSH' AND NOT regexp_full_match(concept_id, 'C\d{7}')
),
ranked AS (
    SELECT lower(t.term) AS heading, r.record
    FROM stored.terms t JOIN records r USING (concept_id)
    QUALIFY t.rank = min(t.rank) OVER (PARTITION BY lower(t.term))
)
SELECT heading, min(record) AS concept_id FROM ranked GROUP BY heading HAVING min(record) = max(record)
