-- One row a string to look for: each name as it is, and turned round if it is inverted.
-- `in_capitals` marks sources that write all names in capitals, where capitals show no abbreviation.
WITH sources AS (
    SELECT source, avg((term = upper(term))::INTEGER) FILTER (length(term) > 8) > 0.8 AS in_capitals
    FROM stored.terms GROUP BY source
),
names AS (
    SELECT t.concept_id, t.term, t.rank, coalesce(s.in_capitals, false) AS in_capitals,
           unnest(CASE WHEN t.lang IS NULL THEN ['en', 'de'] ELSE [t.lang] END) AS lang
    FROM stored.terms t JOIN sources s USING (source)
    WHERE length(t.term) <= 300
)
SELECT concept_id, term AS text, lang, rank, in_capitals, 'term' AS origin FROM names
UNION ALL
SELECT concept_id, array_to_string(list_reverse(string_split(term, ', ')), ' '), lang, rank, in_capitals, 'inverted'
FROM names
WHERE contains(term, ', ') AND regexp_full_match(term, '[^,()]+(, [^,()]+){1,2}')
UNION ALL
SELECT concept_id, definition[:1000], 'en', 0, false, 'definition' FROM stored.concepts WHERE definition IS NOT NULL
