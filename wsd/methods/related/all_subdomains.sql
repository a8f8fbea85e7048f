-- `related_windows` for every subdomain at once.
-- Counting by name keeps a subdomain's cost to its vocabulary, however many mentions it has.
SELECT window_key('subdomain', 0, 0, d.subdomain) AS window_key, reading(m.kind, m.name, m.long_name) AS name,
       count(*) AS mentions, true AS is_asked
FROM scope_mentions m JOIN scope_documents d USING (doc)
GROUP BY 1, 2
