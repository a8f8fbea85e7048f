-- One row a mention in the batch that has a sense, or would have had one but for a definition.
-- `settled` says what, if anything, has decided it before any method runs.
WITH placed AS (
    SELECT m.doc, m.sentence, m.start_char, m.end_char, m.text, m.kind = 'marked' AS is_marked, m.nominal, m.negated,
           m.name AS own_name, reading(m.kind, m.name, m.long_name) AS name, d.subdomain
    FROM batch_mentions m JOIN batch_documents d USING (doc)
),
ruled AS (
    SELECT p.*, coalesce(here.name, everywhere.name) IS NOT NULL AS has_rule,
           CASE WHEN here.name IS NULL THEN everywhere.concept_id ELSE here.concept_id END AS pinned
    FROM placed p
    LEFT JOIN user_rules here ON here.name = p.own_name AND here.subdomain = p.subdomain
    LEFT JOIN (FROM user_rules WHERE subdomain IS NULL) everywhere ON everywhere.name = p.own_name
)
SELECT r.* EXCLUDE (has_rule, pinned), CASE WHEN r.name = a.name THEN a.senses ELSE 0 END AS senses,
       CASE WHEN has_rule AND pinned IS NULL THEN 'blocked'::method
            WHEN r.name IS NULL THEN 'defined otherwise'::method
            WHEN has_rule AND r.name = r.own_name THEN 'rule'::method
            WHEN a.senses = 1 AND r.name <> r.own_name THEN 'definition'::method
            WHEN a.senses = 1 THEN 'unambiguous'::method END AS settled,
       CASE WHEN settled = 'rule'::method THEN pinned
            WHEN settled IN ('definition'::method, 'unambiguous'::method) THEN a.concept_id END AS concept_id
FROM ruled r LEFT JOIN ambiguity a ON a.name = coalesce(r.name, r.own_name)
WHERE a.name IS NOT NULL OR r.pinned IS NOT NULL
