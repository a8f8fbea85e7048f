-- One row a name in a context. All its mentions there get one sense.
SELECT row_number() OVER ()::INTEGER AS unit, name, doc, context, draw_key(d.digest, u.sentence) AS draw
FROM (
    SELECT DISTINCT name, doc, context, sentence FROM auto_mentions SEMI JOIN auto_options USING (name)
) u
JOIN auto_documents d USING (doc)
