-- One row a wrong, missing or spurious decision, in document order.
WITH named AS (SELECT concept_id, concept_id || ' ' || name AS shown FROM stored.concepts),
gold_names AS (
    SELECT doc, start_char, end_char, string_agg(coalesce(shown, concept_id), '; ' ORDER BY concept_id) AS gold
    FROM (SELECT doc, start_char, end_char, unnest(gold) AS concept_id FROM outcomes WHERE NOT is_right)
    LEFT JOIN named USING (concept_id)
    GROUP BY ALL
)
SELECT o.corpus, o.doc_id, o.start_char, o.end_char, o.text,
       CASE WHEN o.gold IS NULL THEN 'spurious' WHEN o.chosen IS NULL THEN 'missed' ELSE 'wrong' END AS error,
       g.gold, coalesce(n.shown, o.chosen) AS chosen, o.context
FROM outcomes o
LEFT JOIN gold_names g USING (doc, start_char, end_char)
LEFT JOIN named n ON n.concept_id = o.chosen
WHERE NOT o.is_right
ORDER BY o.corpus, o.doc_id, o.start_char
