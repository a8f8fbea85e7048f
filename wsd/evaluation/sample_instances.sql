-- One row an instance: a record's first mention of an ambiguous name, exactly one of whose senses is among the
-- record's headings. A translation has its original's headings. Up to $most a name, drawn by the text.
WITH records AS (
    SELECT d.*, coalesce(o.doc, d.doc) AS record, coalesce(o.doc_id, d.doc_id) AS record_id
    FROM stored.live_documents d
    LEFT JOIN stored.live_documents o ON o.corpus = d.corpus AND o.doc_id = d.translation_of
    WHERE d.lang = $lang AND d.corpus = coalesce($corpus, d.corpus) AND NOT d.held_out
      AND NOT regexp_matches(d.text, '</?e>')
),
ambiguous AS (
    SELECT name, list(concept_id ORDER BY concept_id) AS senses FROM stored.lexicon GROUP BY name HAVING count(*) > 1
),
uses AS (
    SELECT m.doc, r.record, m.name, min((m.start_char, m.end_char, m.text)) AS first
    FROM stored.mentions m JOIN records r USING (doc) SEMI JOIN ambiguous USING (name)
    WHERE m.kind = 'term'
    GROUP BY ALL
),
labelled AS (
    SELECT u.doc, u.name, u.first, min(l.concept_id) AS sense
    FROM uses u
    JOIN stored.lexicon l USING (name)
    SEMI JOIN stored.indexing i ON i.doc = u.record AND i.concept_id = l.concept_id
    GROUP BY ALL
    HAVING count(*) = 1
),
terms AS (
    SELECT name, min((length(first[3]), first[3]))[2] AS term FROM labelled GROUP BY name HAVING count(*) >= $least
)
SELECT name, term, senses, record_id, r.subdomain, r.translation_of, r.text, first[1], first[2], sense
FROM labelled JOIN terms USING (name) JOIN ambiguous USING (name) JOIN records r USING (doc)
QUALIFY row_number() OVER (PARTITION BY name ORDER BY r.digest, record_id) <= $most
ORDER BY term, name, record_id
