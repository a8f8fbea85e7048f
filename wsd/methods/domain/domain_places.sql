-- One row a document of the batch, with the domain that decides it: its subdomain, its corpus, or the default.
SELECT d.doc, d.lang, coalesce(s.domain, c.domain, other.domain) AS domain
FROM batch_documents d
JOIN (FROM domain_list WHERE is_default) other USING (lang)
LEFT JOIN domain_list s ON s.lang = d.lang AND s.domain = d.subdomain
LEFT JOIN domain_list c ON c.lang = d.lang AND c.domain = d.corpus
