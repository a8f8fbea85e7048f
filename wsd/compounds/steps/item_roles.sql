-- One row an item and one of its three words.
SELECT item, word_key
FROM (SELECT item, modifier, head, verb FROM items) UNPIVOT (word FOR role IN (modifier, head, verb))
JOIN roles USING (role, word)
