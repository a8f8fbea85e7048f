-- One row a verb, relation and argument that a parser found.
SELECT parser, lower(verb) AS verb, relation, lower(argument) AS argument, sum(frequency)::BIGINT AS frequency
FROM verb_arguments WHERE parser = $parser
GROUP BY ALL
