-- One row a mention that may stand for no concept: it is a verb here, or a short form for something else.
SELECT o.doc, o.start_char, o.nominal / 100 * coalesce(v.link, 1) AS probability
FROM occurrences o
LEFT JOIN (FROM auto_verdicts WHERE link < 1) v ON v.name = o.name AND v.context = context_key(o.doc, o.sentence)
WHERE o.kind <> 'marked' AND (o.nominal < 100 OR v.link IS NOT NULL)
