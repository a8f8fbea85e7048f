-- One row an item to add, so that the sample has $size of `occurrences`. The draw depends on the text and $seed alone.
WITH taken AS MATERIALIZED (
    FROM stored.placed_items SEMI JOIN occurrences USING (doc, start_char, end_char) WHERE task = $task
),
drawn AS MATERIALIZED (
    FROM occurrences ANTI JOIN taken USING (doc, start_char, end_char)
    ORDER BY md5(concat_ws(' ', $seed, digest, start_char)), doc
    LIMIT greatest($size - (SELECT count(*) FROM taken), 0)
),
described AS (
    SELECT coalesce((SELECT min(sample) FROM taken), o.sample),  -- `Colds` adds to the sample of `cold`
           d.corpus, d.doc_id, o.start_char, o.end_char, d.text[o.start_char + 1 : o.end_char] AS text,
           stored.span_fingerprint(d.text, o.start_char, o.end_char) AS fingerprint, o.options, o.verb
    FROM drawn o JOIN stored.documents d USING (doc)
)
-- The number fits a JavaScript number.
SELECT (md5_number_lower(to_json([$task, corpus, doc_id, start_char::VARCHAR, fingerprint])::VARCHAR) >> 12)::BIGINT,
       $task, *
FROM described
