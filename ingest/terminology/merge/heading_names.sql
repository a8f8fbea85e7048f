-- One row a name or id that can stand for a heading. Entry terms count, since old headings become entry terms,
-- and are taken to their record's concept. A name that is still ambiguous among its best rank is left out.
WITH from_term_tables AS (
    SELECT concept_id
    FROM stored.terms SEMI JOIN (FROM stored.terms WHERE rank = 3) USING (concept_id)
    GROUP BY concept_id
    HAVING min(rank) = 3
),
records AS (
    SELECT r.concept_id, a.concept_id AS record
    FROM stored.raw_aliases r JOIN stored.aliases a USING (alias)
    WHERE r.alias LIKE 'D%'
    UNION SELECT concept_id, concept_id FROM stored.concepts WHERE concept_id LIKE 'D%'
    UNION SELECT concept_id, concept_id FROM from_term_tables
),
names AS (
    SELECT lower(t.term) AS heading, r.record, t.rank FROM stored.terms t JOIN records r USING (concept_id)
    UNION ALL SELECT lower(concept_id), concept_id, 0 FROM from_term_tables
),
best AS (FROM names QUALIFY rank = min(rank) OVER (PARTITION BY heading))
SELECT heading, min(record) AS concept_id FROM best GROUP BY heading HAVING min(record) = max(record)
