-- One row a document that anything is learned from.
SELECT doc, lang, subdomain, digest
FROM scope_documents
WHERE doc IN (SELECT doc FROM auto_sample UNION SELECT doc FROM auto_examples)
