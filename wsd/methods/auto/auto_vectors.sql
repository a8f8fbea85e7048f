-- One row a feature of an option, keyed by name and feature, so that one look-up serves all of a name's options.
-- A name's own word and own senses are left out: every use has them, so they cannot tell the senses apart.
WITH options AS (
    SELECT name, sense, own_word FROM auto_priors WHERE name IN (SELECT name FROM auto_units WHERE NOT is_sampled)
),
own AS (SELECT xor(name, sense) AS key FROM options UNION ALL SELECT xor(name, own_word) FROM options)
FROM (SELECT xor(o.name, p.feature) AS key, sense, p.weight FROM auto_profiles p JOIN options o USING (sense))
ANTI JOIN own USING (key)
