-- One row a sense that is asked for in a domain. Its relevance is the sum of its terms' (formula 3.2), times the
-- share of its own terms that occur in the domain, T / |c| (formulas 3.3 and 3.4).
WITH asked AS (
    SELECT DISTINCT p.domain, p.lang, s.concept_id
    FROM (SELECT DISTINCT doc, name FROM occurrences WHERE settled IS NULL) o
    JOIN domain_places p USING (doc)
    JOIN senses s USING (name)
),
lengths AS (SELECT concept_id, lang, count(*) AS length FROM domain_members WHERE is_own GROUP BY ALL)
SELECT domain, lang, concept_id,
       CASE WHEN $formula = '3.2' THEN 1 ELSE count(*) FILTER (m.is_own) / any_value(z.length) END AS coverage,
       round(coverage * sum(t.relevance), 9) AS relevance  -- so that the order of adding breaks no tie
FROM asked
JOIN lengths z USING (concept_id, lang)
JOIN (FROM domain_members SEMI JOIN domain_terms USING (name)) m USING (concept_id, lang)
JOIN domain_terms t USING (domain, lang, name)
GROUP BY domain, lang, concept_id
