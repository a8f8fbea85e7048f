-- One row a sense that a lexical sample lists for its marks. No other mention has their names.
SELECT DISTINCT m.name, coalesce(a.concept_id, k.concept_id) AS concept_id, 'listed' AS origin
FROM scope_mentions m
JOIN stored.marks k ON k.doc = m.doc AND k.start_char < m.end_char AND m.start_char < k.end_char
LEFT JOIN stored.aliases a ON a.alias = k.concept_id
WHERE m.kind = 'marked'
