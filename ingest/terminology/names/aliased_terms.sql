-- One row a name that was read under an alias, now under the concept that the alias stands for.
-- A MeSH record spans several UMLS concepts, so a name that UMLS has for any of them is left to UMLS:
-- otherwise every entry term would become ambiguous between its own concept and the record's.
WITH aliased AS MATERIALIZED (
    SELECT a.alias, a.concept_id, t.term, t.lang, t.rank, t.source
    FROM stored.raw_terms t JOIN stored.aliases a ON a.alias = t.concept_id
),
known_to_umls AS (
    SELECT a.alias, t.term
    FROM stored.raw_terms t
    JOIN (FROM stored.raw_aliases SEMI JOIN (FROM aliased WHERE source = 'MSH') USING (alias)) a USING (concept_id)
)
SELECT concept_id, term, lang, rank, source FROM aliased WHERE source <> 'MSH'
UNION ALL
SELECT concept_id, term, lang, rank, source
FROM (FROM aliased WHERE source = 'MSH') ANTI JOIN known_to_umls USING (alias, term)
ORDER BY concept_id
