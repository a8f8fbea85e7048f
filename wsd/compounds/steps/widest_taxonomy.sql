-- One row: both where there are two taxonomies, else the only one, or none.
SELECT taxonomy FROM stored.taxonomies ORDER BY taxonomy <> 'both' LIMIT 1
