-- One row a mention in `auto_documents`, with its concept if that needs no decision.
SELECT m.doc, context_key(m.doc, m.sentence) AS context,
       reading(m.kind, m.name, m.long_name) AS name, s.sense, m.kind = 'defined' AS is_defined,
       m.kind = 'term' AND NOT contains(m.text, ' ') AS is_one_word, m.head, m.before, m.after
FROM current_mentions m
SEMI JOIN auto_documents USING (doc)
LEFT JOIN auto_settled s ON s.name = reading(m.kind, m.name, m.long_name)
WHERE m.nominal >= 50
