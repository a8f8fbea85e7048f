-- One row a feature of a context. The documents that were learned from had theirs already.
FROM auto_features UNION ALL FROM auto_counted_features
