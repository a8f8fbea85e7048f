-- One row a name, as read, of a concept from $low to before $high, which is NULL for the last range.
FROM (FROM stored.raw_terms WHERE concept_id >= $low AND ($high IS NULL OR concept_id < $high)) t
ANTI JOIN (FROM stored.aliases WHERE alias >= $low AND ($high IS NULL OR alias < $high)) a ON a.alias = t.concept_id
UNION ALL
FROM aliased_terms WHERE concept_id >= $low AND ($high IS NULL OR concept_id < $high)
