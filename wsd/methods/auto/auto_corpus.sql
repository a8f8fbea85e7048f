-- One row: the size of what was learned from. 50 imagined contexts keep a tiny corpus from making its own
-- topic look like a stop word.
SELECT count(*) + 50 AS contexts, pow(ln(2 * contexts), $idf_power) AS unseen_weight
FROM (SELECT DISTINCT context FROM auto_counts)
