-- One row a mention in the training corpus.
SELECT m.doc, m.sentence, m.start_char, m.end_char, reading(m.kind, m.name, m.long_name) AS name
FROM scope_mentions m JOIN scope_documents d USING (doc)
WHERE (len($train::VARCHAR[]) = 0 OR list_has_any($train::VARCHAR[], [d.corpus, d.subdomain]))
  AND reading(m.kind, m.name, m.long_name) IN (SELECT name FROM ambiguity)
