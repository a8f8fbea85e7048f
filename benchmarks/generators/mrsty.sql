-- One row of MRSTY: a type for each generated concept.
SELECT printf('C%d|T%03d|A1|Type|AT||', i, 1 + skewed(i, 127)) FROM range($names // 4) r(i)
