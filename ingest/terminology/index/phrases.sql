-- One row an English name of up to five words, in natural order and lower case, with its last word singular.
SELECT DISTINCT concept_id, concept_id IN (FROM disorders) AS is_disorder,
       string_split(regexp_replace(regexp_replace(lower(text), 'ies$', 'y'), '([^sui])s$', '\1'), ' ') AS words,
       words[-1] AS head
FROM spellings
WHERE lang = 'en' AND origin <> 'definition' AND regexp_full_match(text, '[A-Za-z''-]{3,}( [A-Za-z0-9''-]+){0,4}')
  AND (in_capitals OR text <> upper(text))
