-- One row a relation between an item's verb and modifier, by taxonomy.
WITH item_pairs AS (SELECT DISTINCT verb, modifier AS noun FROM items)
SELECT taxonomy, verb, noun AS modifier, relation, frequency, recreated
FROM stored.smoothed('item_pairs', 'tuple_frequencies', 'classes', 'class_frequencies')
