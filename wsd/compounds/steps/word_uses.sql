-- One row a lemma of the corpus: how often it is a noun, a verb, a verb with -ed or -ing, and any content word.
SELECT lemma, coalesce(sum(frequency) FILTER (what LIKE 'NN%'), 0) AS nouns,
       coalesce(sum(frequency) FILTER (what LIKE 'VB%'), 0) AS verbs,
       coalesce(sum(frequency) FILTER (what IN ('VBD', 'VBG', 'VBN')), 0) AS inflected, sum(frequency) AS total
FROM word_usage WHERE kind = 'tag'
GROUP BY lemma
