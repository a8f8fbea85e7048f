-- One row a word of a concept's names or definition.
SELECT concept_id, stem,
       count_if(NOT is_definition)::INTEGER AS in_names, count_if(is_definition)::INTEGER AS in_definition
FROM words
GROUP BY ALL
ORDER BY concept_id
