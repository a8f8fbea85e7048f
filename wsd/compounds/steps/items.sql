-- One row a found compound with a deverbal head, numbered from 0.
SELECT (row_number() OVER () - 1)::INTEGER AS item, f.*, s.verb, s.affix FROM found f JOIN stems s ON s.noun = f.head
