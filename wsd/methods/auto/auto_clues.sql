-- One row a piece of evidence for an option of a unit, apart from its context's features. Scores are log odds.
WITH adjacent AS (
    SELECT unit, name, left_key(before) AS neighbour FROM auto_uses WHERE is_noun(nominal)
    UNION SELECT unit, name, right_key(after) FROM auto_uses WHERE is_noun(nominal)
),
sizes AS (SELECT unit, any_value(name) AS name, count(*) AS neighbours FROM adjacent GROUP BY unit),
known AS (
    SELECT xor(o.name, n.neighbour) AS key, sense, n.bonus
    FROM auto_neighbours n JOIN auto_options o USING (sense)
),
bonuses AS (
    SELECT a.unit, k.sense, sum(k.bonus) AS bonus
    FROM adjacent a JOIN known k ON k.key = xor(a.name, a.neighbour)
    GROUP BY ALL
)
SELECT unit, sense, 'adjacent words'::clue AS kind,
       $neighbour_weight * (coalesce(b.bonus, 0) - z.neighbours * p.penalty) / sqrt(z.neighbours / 2) AS score
FROM sizes z
JOIN auto_options o USING (name)
JOIN (SELECT DISTINCT sense, penalty FROM auto_neighbours) p USING (sense)
LEFT JOIN bonuses b USING (unit, sense)
UNION ALL
SELECT u.unit, o.sense, 'named outright'::clue, $named_weight
FROM auto_units u
JOIN auto_options o USING (name)
SEMI JOIN (FROM auto_mentions WHERE is_noun(nominal) AND sense IN (SELECT sense FROM auto_options)) USING (context, sense)
