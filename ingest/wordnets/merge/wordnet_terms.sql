-- One row a word of a concept in a language. The first word of a synset is its preferred one.
SELECT a.concept_id, w.lemma AS term, w.lang, least(min(w.rank), 1)::TINYINT AS rank, min(w.wordnet) AS source
FROM stored.synset_words w JOIN stored.wordnet_aliases a ON a.alias = w.synset
GROUP BY 1, 2, 3
ORDER BY 1, 2, 3
