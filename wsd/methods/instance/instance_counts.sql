-- One row some values of a subset of the attributes, with the instances of a sense and pattern that have them.
SELECT xor(sense, key) AS key, count(*)::INTEGER AS instances
FROM (
    SELECT sense_key(concept_id) AS sense, unnest(subset_keys($context, pattern, left2, left1, right1, right2)) AS key
    FROM instance_training
    WHERE concept_id IN (SELECT concept_id FROM senses SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name))
)
GROUP BY 1
