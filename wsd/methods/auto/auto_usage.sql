-- One row a feature of a sense as the corpus uses it: the sum of its examples.
SELECT e.sense, f.feature, sum(e.weight * f.weight)::FLOAT AS weight
FROM auto_examples e JOIN auto_features f USING (context)
WHERE f.weight >= $example_weight::FLOAT
GROUP BY ALL
