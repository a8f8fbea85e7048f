-- One row a class of a noun that is an argument or a modifier. Unless all are wanted, of the widest taxonomy.
WITH wanted_nouns AS (SELECT argument AS noun FROM tuple_frequencies UNION SELECT modifier FROM wanted_pairs)
FROM stored.noun_classes('wanted_nouns') WHERE $all_taxonomies OR taxonomy = (FROM widest_taxonomy)
