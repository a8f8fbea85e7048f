-- One row a document that anything is learned from. Some are drawn from all, to show what is ordinary.
SELECT doc, lang, subdomain, digest
FROM scope_documents
WHERE doc IN (SELECT doc FROM auto_sample UNION SELECT doc FROM auto_examples)
   OR digest IN (SELECT DISTINCT digest FROM scope_documents ORDER BY digest LIMIT 5000)
