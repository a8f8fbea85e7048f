-- One row a mention and a reason why it may stand for no concept, with the probability that it still does.
SELECT m.doc, m.start_char, 'may be a verb or adverb' AS reason, greatest(m.nominal / 100, n.probability) AS probability
FROM auto_mentions m LEFT JOIN auto_nouns n USING (name)
WHERE m.nominal < 100
UNION ALL
SELECT m.doc, m.start_char, 'may be short for something else', v.link
FROM auto_uses m JOIN auto_verdicts v USING (unit)
WHERE v.link < 1 AND NOT m.is_defined
UNION ALL
SELECT m.doc, m.start_char, d.reason, d.probability
FROM auto_mentions m
JOIN (
    SELECT name, 'names a whole class' AS reason, 0.4::DOUBLE AS probability
    FROM senses GROUP BY name HAVING bool_and(origin = 'generic')
    UNION ALL SELECT name, 'the corpus uses it otherwise', probability FROM auto_misfits
) d USING (name)
