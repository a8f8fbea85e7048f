-- One row a domain with text in a language. The default is the first that was named, else the largest.
SELECT domain, lang,
       row_number() OVER (PARTITION BY lang
                          ORDER BY list_position($domains::VARCHAR[], domain), count(*) DESC, domain) = 1 AS is_default
FROM domain_documents
GROUP BY domain, lang
