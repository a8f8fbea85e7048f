-- The batch's documents that were learned from have their features already.
FROM auto_counted_features
WHERE context IN (SELECT context FROM auto_units)
