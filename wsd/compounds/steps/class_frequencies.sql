-- One row a verb, relation and class.
FROM stored.class_counts('tuple_frequencies', 'classes')
