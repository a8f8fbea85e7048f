-- One row a sense of an ambiguous name outside English, with how often the corpus and the indexing speak of it.
-- Such a name has too few uses of its own to show which of its senses is the usual one.
WITH signs AS (
    SELECT concept_id, count(*) * $renown_heading AS uses
    FROM auto_headings SEMI JOIN auto_foreign USING (concept_id)
    GROUP BY concept_id
    UNION ALL
    SELECT concept_id, max(frequency) * $renown_heading
    FROM stored.cooccurrences SEMI JOIN auto_foreign USING (concept_id)
    WHERE list_contains($sources, 'mrcoc')
    GROUP BY concept_id
    UNION ALL
    SELECT a.concept_id, count(DISTINCT m.doc)
    FROM scope_mentions m JOIN (FROM ambiguity SEMI JOIN auto_foreign USING (concept_id)) a USING (name)
    WHERE is_noun(m.nominal)
    GROUP BY a.concept_id
)
SELECT concept_key(concept_id) AS sense, sum(uses)::FLOAT AS uses FROM signs GROUP BY concept_id
