-- One row a live document that both parsers have been through.
SELECT doc
FROM (SELECT parser, doc FROM stored.parsed UNION SELECT parser, doc FROM stored.tuples)
ANTI JOIN stored.hidden USING (doc)
WHERE parser IN ($first, $second)
GROUP BY doc
HAVING count(*) = 2
