-- One row a piece of evidence for an option of a unit, apart from its context's features. Scores are log odds.
WITH adjacent AS (
    SELECT DISTINCT u.unit, u.name, unnest(neighbour_keys(m.before, m.after)) AS neighbour
    FROM auto_units u JOIN auto_mentions m USING (context, name)
),
seen AS (SELECT sense, any_value(seen) AS seen FROM auto_neighbours GROUP BY sense),
-- Only a lexical sample's marks get here with a definition, or inside a longer name.
marked AS (
    SELECT u.unit, u.name, m.doc, m.text, m.long_name
    FROM current_mentions m JOIN auto_units u ON u.context = context_key(m.doc, m.sentence) AND u.name = m.name
    WHERE m.kind = 'marked'
),
long_form_words AS (
    SELECT DISTINCT m.unit, m.name, t.stem
    FROM marked m
    JOIN current_definitions d ON d.doc = m.doc AND rtrim(d.short_form, 's') = rtrim(m.text, 's')
    JOIN current_tokens t ON t.doc = d.doc AND t.start_char >= d.start_char AND t.start_char < d.end_char
    WHERE t.stem IS NOT NULL
)
SELECT a.unit, o.sense, 'adjacent words' AS kind,
       $neighbour_weight * sum(ln((coalesce(n.lift, 0) + $neighbour_smoothing) / (s.seen + $neighbour_smoothing))) / sqrt(count(*) / 2) AS score
FROM adjacent a
JOIN auto_options o USING (name)
JOIN seen s USING (sense)
LEFT JOIN auto_neighbours n USING (sense, neighbour)
GROUP BY 1, 2
UNION ALL
SELECT DISTINCT u.unit, o.sense, 'named outright', $named_weight
FROM auto_units u JOIN auto_options o USING (name) SEMI JOIN auto_mentions m USING (context, sense)
UNION ALL
SELECT DISTINCT m.unit, o.sense, 'longer name', $long_name_weight
FROM marked m JOIN senses s ON s.name = m.long_name JOIN auto_options o ON o.name = m.name AND o.concept_id = s.concept_id
UNION ALL
SELECT w.unit, o.sense, 'words of the definition', $long_form_weight * count(g.stem) / count(*)
FROM long_form_words w
JOIN auto_options o USING (name)
LEFT JOIN (FROM stored.glosses WHERE in_names > 0) g ON g.concept_id = o.concept_id AND g.stem = w.stem
GROUP BY 1, 2
