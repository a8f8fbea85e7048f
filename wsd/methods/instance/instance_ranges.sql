-- One row a run of documents of one source, small enough to sort its words in memory.
SELECT min(doc) AS first, max(doc) AS last
FROM (
    SELECT doc, sum(count(*)) OVER (ORDER BY doc) // 1_000_000 AS run FROM scope_units GROUP BY doc
)
GROUP BY doc >> 32, run
