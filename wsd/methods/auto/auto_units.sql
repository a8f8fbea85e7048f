-- One row a name in a context. All its mentions there get one sense.
SELECT row_number() OVER ()::INTEGER AS unit, name, doc, context, draw_key(d.digest, u.sentence) AS draw,
       s.name IS NOT NULL AS is_sampled, name IN (SELECT name FROM auto_taught) AS is_taught
FROM (SELECT DISTINCT name, doc, context, sentence FROM auto_mentions SEMI JOIN auto_options USING (name)) u
JOIN auto_documents d USING (doc)
LEFT JOIN (SELECT DISTINCT context, name FROM auto_sample_similarity) s USING (context, name)
