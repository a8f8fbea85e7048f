-- One row a lemma of the corpus and a tag that it has, or a neighbour that it comes after or before.
SELECT lemma, kind, what, sum(frequency)::BIGINT AS frequency FROM shard_usage GROUP BY ALL
