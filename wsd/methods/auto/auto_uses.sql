-- One row a mention that belongs to a unit.
SELECT u.unit, name, m.doc, m.start_char, m.nominal, m.before, m.after, m.own_word IS NULL AS is_defined
FROM auto_mentions m JOIN auto_units u USING (context, name)
