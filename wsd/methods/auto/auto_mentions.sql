-- One row a mention in `auto_documents`, with its concept if that needs no decision.
SELECT m.doc, m.start_char, context_key(m.doc, m.sentence) AS context, context_sentence(m.sentence) AS sentence,
       reading(m.kind, m.name, m.long_name) AS name, s.sense, m.nominal, m.before, m.after,
       CASE WHEN m.kind <> 'defined' THEN m.head END AS own_word,
       $is_learning AND m.kind = 'term' AND NOT contains(m.text, ' ') AS is_one_word  -- text is slow to read
FROM current_mentions m
SEMI JOIN auto_documents USING (doc)
LEFT JOIN auto_settled s ON s.name = reading(m.kind, m.name, m.long_name)
