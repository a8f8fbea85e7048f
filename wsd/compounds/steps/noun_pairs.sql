-- One row a head and a noun that depends on it, after a preposition or in a compound.
SELECT head, link, noun, count(*) AS frequency FROM shard_noun_pairs GROUP BY ALL
