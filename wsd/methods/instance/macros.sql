-- A context has four attributes: the lemmas two and one to the left, and one and two to the right.
-- A subset of them is a number with a bit for each. Contexts of size 3 have only the inner two.
-- This lists a key for each subset, which is the same for contexts that agree in those attributes.
CREATE TEMP MACRO subset_keys(size, pattern, left2, left1, right1, right2) AS
    list_transform(if(size = 5, range(16), [0, 2, 4, 6]), lambda subset: (
        hash(concat_ws(' ', pattern, if(subset & 1 > 0, left2, '.'), if(subset & 2 > 0, left1, '.'),
                       if(subset & 4 > 0, right1, '.'), if(subset & 8 > 0, right2, '.'))) >> 4 << 4
    ) + subset::UBIGINT);

CREATE TEMP MACRO subset_size(key) AS bit_count((key & 15)::TINYINT);

CREATE TEMP MACRO sense_key(concept_id) AS hash(concept_id) >> 4 << 4;
