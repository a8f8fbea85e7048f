-- One row a feature of a context, with how often it occurs there: a word, or a concept.
-- Outside English, where few words are known, an ambiguous neighbour lends a share to each of its senses.
WITH uncounted AS (SELECT doc FROM auto_documents ANTI JOIN auto_counted USING (doc))
SELECT context_key(doc, sentence) AS context, stem AS feature, count(*)::FLOAT AS count
FROM current_tokens SEMI JOIN uncounted USING (doc)
WHERE stem IS NOT NULL
GROUP BY 1, 2
UNION ALL
SELECT context, feature, sum(share)::FLOAT
FROM (
    SELECT context, sense AS feature, 1 AS share, doc FROM auto_mentions WHERE sense IS NOT NULL
    UNION ALL
    SELECT m.context, o.sense, 1 / a.senses, m.doc
    FROM auto_mentions m
    SEMI JOIN (FROM auto_documents WHERE lang <> 'en') USING (doc)
    JOIN auto_options o USING (name)
    JOIN ambiguity a USING (name)
) SEMI JOIN uncounted USING (doc)
GROUP BY 1, 2
