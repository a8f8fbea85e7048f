-- One row a name of a concept in a language.
-- A MeSH record spans several UMLS concepts, so a name that UMLS has for any of them is left to UMLS:
-- otherwise every entry term would become ambiguous between its own concept and the record's.
WITH known_to_umls AS (
    SELECT DISTINCT a.alias AS concept_id, t.term
    FROM stored.raw_aliases a JOIN stored.raw_terms t USING (concept_id)
)
SELECT coalesce(a.concept_id, t.concept_id) AS concept_id, t.term, t.lang,
       min(t.rank) AS rank, min((t.rank, t.source))[2] AS source
FROM stored.raw_terms t
LEFT JOIN stored.aliases a ON a.alias = t.concept_id
ANTI JOIN known_to_umls k ON k.concept_id = t.concept_id AND k.term = t.term AND t.source = 'MSH'
GROUP BY 1, 2, 3
ORDER BY 1, 2, 3
