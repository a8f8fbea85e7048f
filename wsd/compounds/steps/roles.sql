-- One row a word that is some item's modifier, head or verb, numbered from 0.
SELECT (row_number() OVER (ORDER BY role, word) - 1)::INTEGER AS word_key, role, word
FROM (SELECT DISTINCT role, word FROM wanted_pairs UNPIVOT (word FOR role IN (modifier, head, verb)))
