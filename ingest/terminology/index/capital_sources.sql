-- One row a source that writes all its names in capitals, so that capitals show no abbreviation there.
SELECT source FROM stored.terms WHERE length(term) > 8 GROUP BY source HAVING avg((term = upper(term))::INTEGER) > 0.8
