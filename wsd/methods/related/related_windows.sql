-- One row a name in a window of the batch: how often it occurs there, and whether its sense is asked for.
-- A subdomain reaches beyond the batch, into the stored corpus.
WITH present AS (
    SELECT window_key($window, doc, sentence, subdomain) AS window_key, name, true AS is_asked FROM occurrences
    UNION ALL
    SELECT window_key($window, m.doc, m.sentence, d.subdomain), reading(m.kind, m.name, m.long_name), false
    FROM corpus_mentions m
    JOIN stored.live_documents d USING (doc)
    WHERE $window = 'subdomain'
      AND d.subdomain IN (SELECT subdomain FROM batch_documents)
      AND m.doc NOT IN (SELECT doc FROM batch_documents)
)
SELECT window_key, name, count(*) AS mentions, bool_or(is_asked) AS is_asked
FROM present
GROUP BY ALL
