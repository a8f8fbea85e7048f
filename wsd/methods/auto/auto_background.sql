-- One row a feature, with its weight in the average context. Resembling that is no evidence.
SELECT feature, (sum(weight) / ((SELECT contexts FROM auto_corpus) + 200))::FLOAT AS weight
FROM auto_features
GROUP BY feature
HAVING count(*) > 2
