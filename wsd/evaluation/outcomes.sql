-- One row a gold mention, or a decision that no gold mention matches, in the evaluation set $source:
-- a source's number, or NULL for people's judgements.
-- A decision is right if its span is the gold span and its concept is among the gold ones.
-- Where the set annotates whole texts, gold concepts outside the terminology are left out, and so are
-- decisions for other kinds of concept than the set annotates (`wanted_concepts`).
WITH labels AS (
    SELECT g.doc, g.start_char, g.end_char, coalesce(a.concept_id, g.concept_id) AS concept_id, g.label
    FROM (FROM stored.gold WHERE doc >> 32 = $source UNION ALL FROM stored.judged_gold WHERE $source IS NULL) g
    ANTI JOIN stored.hidden USING (doc)
    LEFT JOIN stored.aliases a ON a.alias = g.concept_id
),
expected AS (
    SELECT doc, start_char, end_char, min(label) AS label, list_sort(list(DISTINCT concept_id)) AS gold
    FROM labels
    WHERE $is_sample OR concept_id IN (SELECT concept_id FROM stored.concepts)
    GROUP BY ALL
),
found AS (
    SELECT doc, start_char, end_char, name, senses,
           CASE WHEN NOT $is_limited OR concept_id IN (SELECT concept_id FROM wanted_concepts)
                THEN concept_id END AS chosen,
           confidence
    FROM scored_decisions ANTI JOIN stored.hidden USING (doc)
    WHERE linked AND doc >> 32 IN (SELECT doc >> 32 FROM labels)
),
offered AS (SELECT name, list(concept_id) AS candidates FROM scored_senses GROUP BY name),
paired AS (
    SELECT doc, start_char, end_char, e.label, e.gold, f.chosen, f.confidence, coalesce(o.candidates, []) AS candidates
    FROM expected e FULL JOIN found f USING (doc, start_char, end_char) LEFT JOIN offered o USING (name)
    WHERE e.gold IS NOT NULL OR f.chosen IS NOT NULL AND NOT $is_sample
)
SELECT d.corpus, d.doc_id, d.lang, p.* EXCLUDE (label),
       d.text[p.start_char + 1 : p.end_char] AS text,
       CASE WHEN $is_sample THEN p.label ELSE lower(d.text[p.start_char + 1 : p.end_char]) END AS term,
       coalesce(list_contains(p.gold, p.chosen), false) AS is_right,
       d.text[greatest(p.start_char - 40, 1) : p.end_char + 40] AS context
FROM paired p JOIN stored.documents d USING (doc)
