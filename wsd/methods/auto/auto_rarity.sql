-- One row a feature, with its weight: the rarer, the more it says.
SELECT feature, count(*)::INTEGER AS contexts,
       (pow(ln((SELECT contexts FROM auto_corpus) / (count(*) + 0.5)), $idf_power)
        * CASE WHEN feature < 0 THEN $concept_weight ELSE 1 END)::FLOAT AS weight
FROM auto_counts
GROUP BY feature
