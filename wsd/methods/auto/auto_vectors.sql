-- One row a feature of an option, keyed by name and feature, so that one look-up serves all of a name's options.
-- A name's own word and own senses are left out: every use has them, so they cannot tell the senses apart.
SELECT o.name, xor(o.name, p.feature) AS key, sense, p.weight
FROM auto_profiles p
JOIN (
    SELECT name, sense, own_word, list(sense) OVER (PARTITION BY name) AS own_senses
    FROM auto_options JOIN auto_priors USING (name, sense)
) o USING (sense)
WHERE CASE WHEN p.feature < 0 THEN NOT list_contains(o.own_senses, p.feature) ELSE p.feature <> o.own_word END
