-- One row a sense of an ambiguous name and a concept related to it, with the chosen sources that say so.
WITH asked AS (
    SELECT DISTINCT concept_id FROM senses SEMI JOIN (FROM ambiguity WHERE senses > 1) USING (name)
),
parents AS (SELECT concept_id, ancestor_id FROM stored.ancestors WHERE distance = 1),
mrrel AS (
    SELECT concept_id, related_id FROM stored.relations SEMI JOIN asked USING (concept_id)
    UNION SELECT related_id, concept_id FROM stored.relations r SEMI JOIN asked a ON a.concept_id = r.related_id
),
-- Ancestors, children and siblings.
mrcxt AS (
    SELECT concept_id, ancestor_id AS related_id FROM stored.ancestors SEMI JOIN asked USING (concept_id)
    UNION SELECT ancestor_id, concept_id FROM parents p SEMI JOIN asked a ON a.concept_id = p.ancestor_id
    UNION SELECT own.concept_id, other.concept_id
          FROM parents own SEMI JOIN asked USING (concept_id) JOIN parents other USING (ancestor_id)
    UNION SELECT concept_id, related_id FROM stored.contexts SEMI JOIN asked USING (concept_id)
),
mrcoc AS (
    SELECT concept_id, related_id FROM stored.cooccurrences SEMI JOIN asked USING (concept_id)
    UNION SELECT own.concept_id, other.concept_id
          FROM stored.teaching_headings own
          SEMI JOIN asked USING (concept_id)
          JOIN stored.teaching_headings other USING (doc)
),
links AS (
    SELECT *, 1 AS source FROM mrrel WHERE list_contains($sources, 'mrrel')
    UNION ALL SELECT *, 2 FROM mrcxt WHERE list_contains($sources, 'mrcxt')
    UNION ALL SELECT *, 4 FROM mrcoc WHERE list_contains($sources, 'mrcoc')
)
SELECT concept_id, related_id, bit_or(source) AS sources
FROM links
WHERE concept_id <> related_id
GROUP BY ALL
