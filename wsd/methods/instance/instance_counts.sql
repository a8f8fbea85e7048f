-- One row some values of a subset of the attributes, with the instances of a sense and pattern that have them.
SELECT agreement_key(concept_id, pattern, subset, left2, left1, right1, right2) AS key, count(*)::INTEGER AS instances
FROM instance_training, attribute_subsets($context)
WHERE concept_id IN (SELECT concept_id FROM senses SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name))
GROUP BY key
