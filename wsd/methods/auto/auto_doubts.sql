-- One row a mention and a reason why it may stand for no concept, with the probability that it still does.
SELECT o.doc, o.start_char, 'may be a verb or adverb' AS reason, greatest(o.nominal / 100, n.probability) AS probability
FROM occurrences o LEFT JOIN auto_nouns n USING (name)
WHERE o.nominal < 100
UNION ALL
SELECT o.doc, o.start_char, 'may be short for something else', v.link
FROM occurrences o JOIN auto_verdicts v ON v.name = o.name AND v.context = context_key(o.doc, o.sentence)
WHERE v.link < 1 AND o.name = o.own_name
UNION ALL
SELECT doc, start_char, 'names a whole class', 0.4
FROM occurrences
WHERE name IN (SELECT name FROM senses GROUP BY name HAVING bool_and(origin = 'generic'))
UNION ALL
SELECT o.doc, o.start_char, 'the corpus uses it otherwise', m.probability
FROM occurrences o JOIN auto_misfits m USING (name)
