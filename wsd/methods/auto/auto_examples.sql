-- One row a sense and a context that is known to be about it, without anybody's sense label: it names the
-- sense unambiguously, defines a short form as it, or was indexed with it. Up to $examples a sense.
WITH wanted AS (
    SELECT DISTINCT concept_id, sense FROM auto_options SEMI JOIN auto_sample USING (name)
),
signs AS (
    SELECT s.sense, m.doc, context_sentence(m.sentence) AS sentence, least(count(*), 3) * $mention_weight AS weight
    FROM scope_mentions m
    JOIN (FROM auto_settled SEMI JOIN wanted USING (sense)) s ON s.name = reading(m.kind, m.name, m.long_name)
    WHERE is_noun(m.nominal)
    GROUP BY 1, 2, 3
    UNION ALL
    SELECT w.sense, h.doc, 0, $heading_weight
    FROM auto_headings h JOIN wanted w USING (concept_id)
    UNION ALL
    SELECT w.sense, d.doc, 0, 1
    FROM scope_definitions d JOIN wanted w ON w.sense = outside_key(d.name)
    WHERE d.long_name IS NULL
),
examples AS (
    SELECT s.sense, s.doc, context_key(s.doc, s.sentence) AS context, draw_key(d.digest, s.sentence) AS draw,
           sum(s.weight)::FLOAT AS weight
    FROM signs s JOIN scope_documents d USING (doc)
    GROUP BY ALL
)
SELECT sense, doc, context, weight
FROM examples
QUALIFY row_number() OVER (PARTITION BY sense ORDER BY weight DESC, draw) <= $examples
