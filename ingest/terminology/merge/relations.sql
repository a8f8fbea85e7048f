-- One row a direct link. MeSH's parents and children come from its tree numbers.
WITH parents AS (
    SELECT child.concept_id, parent.concept_id AS parent_id
    FROM stored.trees child
    JOIN stored.trees parent ON parent.tree_number = regexp_extract(child.tree_number, '(.*)\.', 1)
),
links AS (
    SELECT coalesce(a.concept_id, r.concept_id) AS concept_id, r.relation,
           coalesce(b.concept_id, r.related_id) AS related_id, r.source
    FROM stored.raw_relations r
    LEFT JOIN stored.aliases a ON a.alias = r.concept_id
    LEFT JOIN stored.aliases b ON b.alias = r.related_id
    UNION ALL SELECT concept_id, 'PAR', parent_id, 'MSH' FROM parents
    UNION ALL SELECT parent_id, 'CHD', concept_id, 'MSH' FROM parents
)
SELECT DISTINCT * FROM links WHERE concept_id <> related_id ORDER BY concept_id
