-- One row a labelled compound, with the columns that features are made from. One without a sentence has only the
-- two words in its lists. The verb is the one given with the label, if any.
WITH completed AS (
    SELECT l.item, l.source, l.label, nullif(lower(l.verb), '') AS verb, c.item IS NOT NULL AS has_context,
           coalesce(c.modifier_word, l.modifier_word) AS modifier_word,
           coalesce(c.modifier, l.modifier_lemma) AS modifier, coalesce(c.head, l.head_lemma) AS head,
           coalesce(c.lemmas, [NULL, NULL, NULL, NULL, NULL, l.modifier_lemma, l.head_lemma]) AS lemmas,
           coalesce(c.tags, [NULL, NULL, NULL, NULL, NULL, l.modifier_tag, l.head_tag]) AS tags
    FROM labelled l LEFT JOIN in_context c USING (item)
)
SELECT c.* REPLACE (coalesce(c.verb, s.verb) AS verb), affix(c.head, coalesce(c.verb, s.verb)) AS affix
FROM completed c LEFT JOIN stems s ON s.noun = c.head
