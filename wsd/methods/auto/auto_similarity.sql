-- One row an option of a unit: the dot products of the unit's context with the option's profile (`known`)
-- and with the uses that self-training gave it (`learned`).
SELECT u.unit, p.sense, sum(f.weight * p.known)::FLOAT AS known, sum(f.weight * p.learned)::FLOAT AS learned
FROM (FROM auto_features UNION ALL FROM auto_borrowed) f
JOIN auto_units u USING (context)
JOIN (FROM auto_vectors UNION ALL FROM auto_learned) p ON p.key = xor(u.name, f.feature)
GROUP BY ALL
