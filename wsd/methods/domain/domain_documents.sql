-- One row a domain and a document of it, up to $domain_size megabytes of text a domain and language.
-- Unless they are named, the domains are a language's corpora, or the subdomains of its only corpus.
WITH named AS (SELECT unnest($domains::VARCHAR[]) AS domain),
placed AS (
    SELECT n.domain, d.doc, d.lang, d.digest, CASE WHEN $domain_size > 0 THEN length(d.text) END AS characters
    FROM scope_documents d JOIN named n ON n.domain IN (d.corpus, d.subdomain)
    UNION ALL
    SELECT CASE WHEN l.corpora > 1 THEN d.corpus ELSE d.subdomain END, d.doc, d.lang, d.digest,
           CASE WHEN $domain_size > 0 THEN length(d.text) END
    FROM scope_documents d
    JOIN (SELECT lang, count(DISTINCT corpus) AS corpora FROM scope_documents GROUP BY lang) l USING (lang)
    WHERE len($domains::VARCHAR[]) = 0
)
SELECT domain, doc, lang
FROM placed
QUALIFY $domain_size = 0
     OR sum(characters) OVER (PARTITION BY domain, lang ORDER BY digest) - characters < $domain_size * 1e6
