-- One row a string to look for: each name as it is, and turned round if it is inverted.
-- Definitions come along, for their words.
WITH names AS NOT MATERIALIZED (
    SELECT concept_id, term, rank, source IN (FROM capital_sources) AS in_capitals,
           unnest(CASE WHEN lang IS NULL THEN ['en', 'de'] ELSE [lang] END) AS lang
    FROM stored.terms
    WHERE length(term) <= 300
)
SELECT concept_id, term AS text, lang, rank, in_capitals, 'term' AS origin FROM names
UNION ALL
SELECT concept_id, array_to_string(list_reverse(string_split(term, ', ')), ' '), lang, rank, in_capitals, 'inverted'
FROM names
WHERE contains(term, ', ') AND regexp_full_match(term, '[^,()]+(, [^,()]+){1,2}')
UNION ALL
SELECT concept_id, definition[:1000], 'en', 0, false, 'definition' FROM stored.concepts WHERE definition IS NOT NULL
