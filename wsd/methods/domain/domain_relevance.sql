-- One row a sense and a domain of the batch that has terms of it. Its relevance is the sum of its terms'
-- (formula 3.2), times the share of its own terms that occur in the domain, T / |c| (formulas 3.3 and 3.4).
WITH sums AS MATERIALIZED (
    SELECT t.domain, t.lang, m.concept_id, count(*) FILTER (m.is_own) AS occurring, sum(t.relevance) AS total
    FROM (FROM domain_terms SEMI JOIN domain_places USING (domain, lang)) t JOIN domain_members m USING (lang, name)
    GROUP BY ALL
),
lengths AS (SELECT concept_id, lang, count(*) AS length FROM domain_members WHERE is_own GROUP BY ALL)
SELECT domain, lang, concept_id, CASE WHEN $formula = '3.2' THEN 1 ELSE occurring / length END AS coverage,
       round(coverage * total, 9) AS relevance  -- so that the order of adding breaks no tie
FROM sums JOIN lengths USING (concept_id, lang)
WHERE relevance > 0
