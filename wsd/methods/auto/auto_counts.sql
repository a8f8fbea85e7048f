-- One row a feature of a context between the documents $first and $last, with how often it occurs there:
-- a word, or a concept. Outside English, where few words are known, an ambiguous neighbour lends a share to
-- each of its senses.
WITH uncounted AS (
    SELECT doc, lang FROM auto_documents ANTI JOIN auto_counted USING (doc) WHERE doc BETWEEN $first AND $last
),
nouns AS NOT MATERIALIZED (FROM auto_mentions WHERE is_noun(nominal) AND doc BETWEEN $first AND $last)
SELECT context_key(doc, sentence) AS context, stem AS feature, count(*)::FLOAT AS count
FROM current_tokens SEMI JOIN uncounted USING (doc)
WHERE stem IS NOT NULL AND doc BETWEEN $first AND $last
GROUP BY 1, 2
UNION ALL
SELECT context, feature, sum(share)::FLOAT
FROM (
    SELECT context, sense AS feature, 1 AS share FROM nouns SEMI JOIN uncounted USING (doc) WHERE sense IS NOT NULL
    UNION ALL
    SELECT m.context, o.sense, 1 / a.senses
    FROM nouns m
    SEMI JOIN (FROM uncounted WHERE lang <> 'en') USING (doc)
    JOIN auto_options o USING (name)
    JOIN ambiguity a USING (name)
)
GROUP BY 1, 2
