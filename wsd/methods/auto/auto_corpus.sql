-- One row: the size of what was learned from. 50 imagined contexts keep a tiny corpus from making its own
-- topic look like a stop word.
SELECT count(DISTINCT context) + 50 AS contexts,
       pow(ln(2 * (count(DISTINCT context) + 50)), $idf_power) AS unseen_weight
FROM auto_counts
