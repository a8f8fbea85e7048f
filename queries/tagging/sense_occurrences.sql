-- One row an occurrence of the ambiguous name that is most often written as $term, in any of its forms.
-- Occurrences that the run left unlinked count too, or the sample would rest on the machine's opinion.
WITH ambiguous AS NOT MATERIALIZED (
    FROM stored.decisions JOIN chosen_documents USING (doc) WHERE run = $run AND senses > 1
),
wanted AS MATERIALIZED (
    SELECT name, lang FROM ambiguous WHERE lower(text) = lower($term)
    GROUP BY name, lang
    ORDER BY count(*) FILTER (text = $term) DESC, count(*) DESC, name, lang
    LIMIT 1
)
SELECT doc, digest, start_char, end_char, NULL::VARCHAR AS verb,
       CASE WHEN lang = 'en' THEN $term ELSE format('{} ({})', $term, lang) END AS sample,
       (SELECT to_json(list(concept_id ORDER BY concept_id)) FROM stored.run_senses SEMI JOIN wanted USING (name)
        WHERE run = $run) AS options
FROM ambiguous SEMI JOIN wanted USING (name, lang)
