-- One row an occurrence of a compound nominalisation.
SELECT d.doc, d.digest, c.start_char, c.end_char, c.verb, $term AS sample, $options AS options
FROM compounds c JOIN chosen_documents d USING (corpus, doc_id)
