-- One row a direct link, in each direction, even if the wordnet has only one.
WITH links AS (
    SELECT a.concept_id, l.relation, b.concept_id AS related_id, s.wordnet AS source
    FROM stored.synset_links l
    JOIN stored.synsets s USING (synset)
    JOIN stored.wordnet_aliases a ON a.alias = l.synset
    JOIN stored.wordnet_aliases b ON b.alias = l.target
    WHERE a.concept_id <> b.concept_id
)
FROM links
UNION
SELECT related_id, CASE relation WHEN 'PAR' THEN 'CHD' WHEN 'CHD' THEN 'PAR' ELSE relation END, concept_id, source
FROM links
ORDER BY concept_id
