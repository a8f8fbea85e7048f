-- One row of MRREL. Each link is there in both directions, and one of its ends is often a hub.
WITH links AS (
    SELECT (hash(i) % ($names // 4))::BIGINT AS first, skewed(i, $names // 4) AS second, i % 3 = 0 AS is_parent
    FROM range($rows // 2) r(i)
),
named AS (
    SELECT cui(first, a.concept_id) AS first, cui(second, b.concept_id) AS second, is_parent
    FROM links LEFT JOIN descriptors a ON a.n = first LEFT JOIN descriptors b ON b.n = second
)
SELECT unnest([concat(first, '|A|CUI|', if(is_parent, 'PAR', 'RO'), '|', second),
               concat(second, '|A|CUI|', if(is_parent, 'CHD', 'RO'), '|', first)]) || '|A|CUI||R||GEN|GEN|||N||'
FROM named
