-- One row a relation, with each parser's count: in the documents that they share, or in all if they share none.
WITH counted AS (
    SELECT parser, relation, 1 AS frequency FROM stored.tuples SEMI JOIN shared_documents USING (doc)
    UNION ALL
    SELECT parser, relation, frequency FROM verb_arguments WHERE NOT EXISTS (FROM shared_documents)
)
SELECT relation,
       coalesce(sum(frequency) FILTER (parser = $first), 0)::BIGINT,
       coalesce(sum(frequency) FILTER (parser = $second), 0)::BIGINT
FROM counted
WHERE parser IN ($first, $second)
GROUP BY relation
ORDER BY relation <> 'SUBJ', relation <> 'OBJ', relation
