-- One row a sense of an ambiguous name outside English, with how often the corpus and the indexing speak of it.
-- Such a name has too few uses of its own to show which of its senses is the usual one.
WITH wanted AS (
    SELECT DISTINCT concept_id
    FROM (FROM stored.lexicon WHERE lang <> 'en' QUALIFY count(*) OVER (PARTITION BY name) > 1)
),
signs AS (
    SELECT concept_id, count(*) * $renown_heading AS uses
    FROM stored.teaching_headings SEMI JOIN wanted USING (concept_id)
    WHERE list_contains($sources, 'mrcoc')
    GROUP BY concept_id
    UNION ALL
    SELECT concept_id, max(frequency) * $renown_heading
    FROM stored.cooccurrences SEMI JOIN wanted USING (concept_id)
    WHERE list_contains($sources, 'mrcoc')
    GROUP BY concept_id
    UNION ALL
    SELECT a.concept_id, count(DISTINCT m.doc)
    FROM scope_mentions m JOIN (FROM ambiguity SEMI JOIN wanted USING (concept_id)) a USING (name)
    WHERE m.nominal >= 50
    GROUP BY a.concept_id
)
SELECT concept_key(concept_id) AS sense, sum(uses)::FLOAT AS uses FROM signs GROUP BY concept_id
