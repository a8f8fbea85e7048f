-- One row a piece of evidence about the mention at $doc and $start_char. A sense's scores add up to its log odds.
WITH unit AS (
    SELECT u.* FROM auto_units u
    JOIN occurrences o ON o.name = u.name AND context_key(o.doc, o.sentence) = u.context
    WHERE o.doc = $doc AND o.start_char = $start_char AND coalesce(o.settled NOT IN ('blocked', 'rule'), true)
),
labels AS (
    SELECT stem AS feature, 'word' AS kind, min(lower(word)) AS label FROM batch_tokens GROUP BY stem
    UNION ALL
    SELECT concept_key(concept_id), 'concept', name FROM stored.concepts SEMI JOIN senses USING (concept_id)
),
matches AS (
    SELECT s.sense, CASE WHEN f.is_borrowed THEN 'subdomain' ELSE coalesce(l.kind, 'concept') END AS kind,
           CASE WHEN f.is_borrowed THEN 'its typical words' ELSE coalesce(l.label, '') END AS detail,
           sum(s.scale * f.weight * v.weight) AS score
    FROM (SELECT *, false AS is_borrowed FROM auto_features UNION ALL SELECT *, true FROM auto_borrowed) f
    JOIN unit u USING (context)
    JOIN auto_vectors v ON v.key = xor(u.name, f.feature)
    JOIN auto_scores s ON s.unit = u.unit AND s.sense = v.sense
    LEFT JOIN labels l USING (feature)
    GROUP BY 1, 2, 3
),
pieces AS (
    FROM matches
    UNION ALL SELECT sense, 'self-training', 'other uses of the name', learned
              FROM auto_scores SEMI JOIN unit USING (unit)
    UNION ALL SELECT sense, kind::VARCHAR, '', score FROM auto_clues SEMI JOIN unit USING (unit)
    UNION ALL SELECT sense, 'prior', format('{:.0f}% of the uses', 100 * share), ln(share)
              FROM auto_priors SEMI JOIN unit USING (name)
)
SELECT o.concept_id, p.kind, p.detail, p.score::DOUBLE
FROM pieces p JOIN auto_options o USING (sense) SEMI JOIN unit USING (name)
WHERE o.concept_id IS NOT NULL AND p.score <> 0
UNION ALL
SELECT NULL, reason, format('{:.0f}% for a link', 100 * probability), ln(greatest(probability, 0.001))
FROM auto_doubts
WHERE doc = $doc AND start_char = $start_char
