-- The batch's documents that were learned from have their features already.
INSERT INTO auto_features
FROM auto_counted_features
WHERE context IN (SELECT context FROM auto_mentions)
