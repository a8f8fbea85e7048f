-- One row a concept's lexicographer file, such as noun.body, which serves as its semantic type.
SELECT a.concept_id, min((s.lang <> 'en', s.category))[2] AS type_id, type_id AS name
FROM stored.synsets s JOIN stored.wordnet_aliases a ON a.alias = s.synset
WHERE s.category IS NOT NULL
GROUP BY a.concept_id
ORDER BY a.concept_id
