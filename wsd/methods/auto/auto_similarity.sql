-- One row an option of a unit: the dot products of the unit's context with the option's profile (`known`)
-- and with the uses that self-training gave it (`learned`). The sampled units have the first already.
-- Of the units' features and the model's, the fewer are on the right of a join.
WITH unknown AS NOT MATERIALIZED (FROM auto_probes WHERE NOT is_sampled),
taught AS NOT MATERIALIZED (FROM auto_probes WHERE is_taught),
lessons AS NOT MATERIALIZED (FROM auto_learned SEMI JOIN auto_options USING (sense)),
known AS (
    SELECT unit, sense, f.weight * p.weight AS product FROM unknown f JOIN auto_vectors p USING (key) WHERE NOT $few
    UNION ALL SELECT unit, sense, f.weight * p.weight FROM auto_vectors p JOIN unknown f USING (key) WHERE $few
),
learned AS (
    SELECT unit, sense, f.weight * p.weight AS product FROM taught f JOIN lessons p USING (key) WHERE NOT $few
    UNION ALL SELECT unit, sense, f.weight * p.weight FROM lessons p JOIN taught f USING (key) WHERE $few
)
SELECT unit, sense, sum(known)::FLOAT AS known, sum(learned)::FLOAT AS learned
FROM (
    SELECT unit, sense, product AS known, 0::FLOAT AS learned FROM known
    UNION ALL SELECT unit, sense, 0, product FROM learned
    UNION ALL SELECT unit, sense, known, 0
              FROM auto_sample_similarity JOIN (FROM auto_units WHERE is_sampled) USING (context, name)
)
GROUP BY ALL
