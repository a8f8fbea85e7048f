-- One row a concept that the vocabulary $vocabulary has a name for.
SELECT DISTINCT coalesce(a.concept_id, n.id) AS concept_id
FROM (SELECT concept_id AS id, source FROM stored.raw_terms UNION ALL SELECT synset, wordnet FROM stored.synset_words) n
LEFT JOIN stored.aliases a ON a.alias = n.id
WHERE n.source = $vocabulary
