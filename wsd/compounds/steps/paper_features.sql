-- One row a feature of an item, from section 6.3.1. A name's first word is its group: raw, a taxonomy, smoothed (by the
-- widest taxonomy), affix, or lemma or tag with a place: L5 to L1, M and H for the two words, R1 to R5.
WITH counts AS (
    SELECT taxonomy AS source, * FROM pair_counts WHERE taxonomy IN ('wordnet', 'umls', 'mesh')
    UNION ALL SELECT 'smoothed', * FROM pair_counts SEMI JOIN widest_taxonomy USING (taxonomy)
    UNION ALL SELECT 'raw', * FROM pair_counts SEMI JOIN widest_taxonomy USING (taxonomy) WHERE NOT recreated
),
context AS (
    SELECT item, unnest(lemmas) AS lemma, unnest(tags) AS tag,
           unnest(['L5', 'L4', 'L3', 'L2', 'L1', 'M', 'H', 'R1', 'R2', 'R3', 'R4', 'R5']) AS place
    FROM items
)
SELECT i.item, c.source || ' ' || c.relation AS feature, c.frequency::FLOAT AS value
FROM items i JOIN counts c USING (verb, modifier)
UNION ALL SELECT item, 'affix ' || coalesce(affix, 'none'), 1 FROM items
UNION ALL SELECT item, 'lemma ' || place || ' ' || lemma, 1 FROM context WHERE lemma IS NOT NULL
UNION ALL SELECT item, 'tag ' || place || ' ' || tag, 1 FROM context WHERE tag IS NOT NULL
