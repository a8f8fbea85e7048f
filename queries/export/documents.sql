-- One row a live document with a key from $first to $last, with its headings, mentions and tokens as lists.
WITH indexed AS (
    SELECT doc, list(CASE WHEN major THEN '*' ELSE '' END || heading ORDER BY heading) AS headings
    FROM stored.headings WHERE doc BETWEEN $first AND $last GROUP BY doc
),
annotated AS (
    SELECT x.doc,
           list((x.sentence, x.start_char, x.end_char, x.text, x.concept_id, c.name, x.senses, x.method,
                 round(x.confidence::DOUBLE, 3), x.negated) ORDER BY x.start_char) AS mentions
    FROM stored.decisions x LEFT JOIN concepts c USING (concept_id)
    WHERE x.run = $run AND x.linked AND x.doc BETWEEN $first AND $last
    GROUP BY x.doc
),
tokenised AS (
    SELECT doc, list((sentence, start_char, word, lemma, tag) ORDER BY start_char) AS tokens
    FROM stored.all_tokens WHERE $with_tokens AND doc BETWEEN $first AND $last GROUP BY doc
)
SELECT CASE WHEN d.doc_id IN (FROM shared_ids) THEN d.corpus || ':' || d.doc_id ELSE d.doc_id END,
       d.corpus, d.doc_id, d.lang, d.subdomain, d.title, d.text, d.year, d.translation_of,
       coalesce(i.headings, []), a.mentions, t.tokens
FROM stored.live_documents d
LEFT JOIN indexed i USING (doc)
LEFT JOIN annotated a USING (doc)
LEFT JOIN tokenised t USING (doc)
WHERE d.doc BETWEEN $first AND $last AND list_contains($corpora, d.corpus)
ORDER BY d.doc
