-- One row a name that the tagger sometimes doubts, with how surely the corpus as a whole shows it to be a noun.
SELECT name, pow(sum(nominal) / 100 / (count(*) + 0.2), 8)::FLOAT AS probability
FROM scope_mentions
GROUP BY name
HAVING min(nominal) < 100
