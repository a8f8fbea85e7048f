-- One row a name: its number of senses, and its sense if it has only one.
SELECT name, count(*)::INTEGER AS senses, CASE WHEN count(*) = 1 THEN min(concept_id) END AS concept_id
FROM senses
GROUP BY name
