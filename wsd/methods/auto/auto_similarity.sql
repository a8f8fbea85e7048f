-- One row an option of a unit: the dot products of the unit's context with the option's profile (`known`)
-- and with the uses that self-training gave it (`learned`). The sampled units have the first already.
WITH features AS NOT MATERIALIZED (FROM auto_features UNION ALL FROM auto_borrowed),
products AS (
    SELECT u.unit, p.sense, sum(f.weight * p.weight) AS known, 0 AS learned
    FROM features f
    JOIN auto_unsampled u USING (context)
    JOIN auto_vectors p ON p.key = xor(u.name, f.feature)
    GROUP BY 1, 2
    UNION ALL
    SELECT u.unit, s.sense, s.known, 0 FROM auto_units u JOIN auto_sample_similarity s USING (context, name)
    UNION ALL
    SELECT u.unit, p.sense, 0, sum(f.weight * p.weight)
    FROM features f
    JOIN (FROM auto_units SEMI JOIN auto_taught USING (name)) u USING (context)
    JOIN (FROM auto_learned SEMI JOIN auto_options USING (sense)) p ON p.key = xor(u.name, f.feature)
    GROUP BY 1, 2
)
SELECT unit, sense, sum(known)::FLOAT AS known, sum(learned)::FLOAT AS learned FROM products GROUP BY ALL
