-- One row a feature of a unit's context, keyed as the model's are.
SELECT u.unit, u.is_sampled, u.is_taught, xor(u.name, f.feature) AS key, f.weight
FROM (FROM auto_known_features UNION ALL FROM auto_borrowed) f JOIN auto_units u USING (context)
