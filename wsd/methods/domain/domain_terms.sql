-- One row a term that occurs in a domain, with its relevance by formula 3.1: log(tf) log(N / df).
WITH frequencies AS (
    SELECT d.domain, d.lang, reading(m.kind, m.name, m.long_name) AS name, count(*) AS frequency
    FROM scope_mentions m JOIN domain_documents d USING (doc)
    GROUP BY 1, 2, 3
)
SELECT domain, lang, name, ln(frequency) * ln(domains / count(*) OVER (PARTITION BY lang, name)) AS relevance
FROM frequencies JOIN (SELECT lang, count(*) AS domains FROM domain_list GROUP BY lang) USING (lang)
WHERE name IS NOT NULL
