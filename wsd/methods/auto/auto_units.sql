-- One row a name in a context. All its mentions there get one sense.
SELECT row_number() OVER ()::INTEGER AS unit, *
FROM (
    SELECT DISTINCT o.name, o.doc, context_key(o.doc, o.sentence) AS context, draw_key(d.digest, o.sentence) AS draw
    FROM occurrences o JOIN auto_documents d USING (doc) SEMI JOIN auto_options USING (name)
    WHERE o.settled IS NULL OR o.settled IN ('unambiguous', 'definition')
)
