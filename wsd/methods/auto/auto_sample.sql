-- One row a name and a context that it is used in: up to $sample_size a name, to learn its senses' shares from.
WITH uses AS (
    SELECT DISTINCT reading(m.kind, m.name, m.long_name) AS name, m.doc,
           context_key(m.doc, m.sentence) AS context, draw_key(d.digest, m.sentence) AS draw
    FROM scope_mentions m JOIN scope_documents d USING (doc)
    WHERE is_noun(m.nominal) AND reading(m.kind, m.name, m.long_name) IN (SELECT name FROM auto_options)
)
SELECT *
FROM (FROM uses QUALIFY row_number() OVER (PARTITION BY name ORDER BY draw) <= $sample_size)
JOIN (SELECT name, count(*) AS uses FROM uses GROUP BY name) USING (name)
