-- One row a feature of an option, from its profile or from self-training. `key` joins name and feature.
SELECT xor(name, feature) AS key, sense, weight AS known, 0::FLOAT AS learned FROM auto_profiles
UNION ALL
SELECT xor(name, feature), sense, 0, weight FROM auto_learned
