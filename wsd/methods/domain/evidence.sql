-- One row a term that makes a sense of one mention relevant to its domain. A sense's scores add up to its relevance.
SELECT s.concept_id, CASE WHEN m.is_own THEN 'term' ELSE 'hyponym' END || ' in ' || p.domain AS kind,
       coalesce(example.text, '') AS detail, (r.coverage * t.relevance)::DOUBLE AS score
FROM (SELECT doc, start_char, name FROM occurrences) o
JOIN domain_places p USING (doc)
JOIN senses s USING (name)
JOIN domain_relevance r USING (domain, lang, concept_id)
JOIN domain_members m USING (concept_id, lang)
JOIN domain_terms t ON t.domain = p.domain AND t.lang = p.lang AND t.name = m.name
LEFT JOIN (
    SELECT name, min((length(text), text))[2] AS text
    FROM (SELECT name, text FROM stored.mentions UNION ALL SELECT name, text FROM batch_mentions)
    SEMI JOIN domain_members USING (name)
    GROUP BY name
) example ON example.name = m.name
WHERE o.doc = $doc AND o.start_char = $start_char AND t.relevance > 0
