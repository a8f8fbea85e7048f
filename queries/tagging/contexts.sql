-- One row an item of the sample $sample that the documents still hold, with the text on either side.
-- `before` and `after` say how many of its characters the item's sentence takes, then one more sentence, and so on.
WITH items AS MATERIALIZED (FROM stored.placed_items WHERE task = $task AND sample = $sample),
bounds AS (
    SELECT i.item,
           min(i.start_char - s.start_char, $sentences + 1) FILTER (s.start_char <= i.start_char) AS before,
           min(s.end_char - i.end_char, $sentences + 1) FILTER (s.end_char >= i.end_char) AS after
    FROM items i JOIN stored.all_sentences s USING (doc)
    GROUP BY i.item
),
reaches AS (
    -- A document that was ingested again has no sentences until the next `cli wsd`.
    SELECT i.*, coalesce(list_sort(b.before), [150, 400, 1500]) AS before,
           coalesce(list_sort(b.after), [150, 400, 1500]) AS after
    FROM items i LEFT JOIN bounds b USING (item)
)
SELECT i.item, d.text[greatest(i.start_char - i.before[-1], 0) + 1 : i.start_char], i.text,
       d.text[i.end_char + 1 : i.end_char + i.after[-1]], i.before, i.after, i.verb, i.options
FROM reaches i JOIN stored.documents d USING (doc)
ORDER BY i.item
