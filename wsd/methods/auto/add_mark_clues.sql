-- More clues for a lexical sample's marks. Other mentions with a definition, or within a longer name, are
-- settled before they get here.
INSERT INTO auto_clues
WITH marked AS (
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
SELECT DISTINCT m.unit, o.sense, 'longer name', $long_name_weight
FROM marked m
JOIN senses s ON s.name = m.long_name
JOIN auto_options o ON o.name = m.name AND o.concept_id = s.concept_id
UNION ALL
SELECT w.unit, o.sense, 'words of the definition', $long_form_weight * count(g.stem) / count(*)
FROM long_form_words w
JOIN auto_options o USING (name)
LEFT JOIN (FROM stored.glosses WHERE in_names > 0) g ON g.concept_id = o.concept_id AND g.stem = w.stem
GROUP BY 1, 2
