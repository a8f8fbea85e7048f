-- A context has four attributes: the lemmas two and one to the left, and one and two to the right.
-- A subset of them is a number with a bit for each. Contexts of size 3 have only the inner two.
CREATE TEMP MACRO attribute_subsets(size) AS TABLE
    SELECT subset::TINYINT AS subset FROM range(16) r(subset) WHERE size = 5 OR subset & 9 = 0;

-- Equal for the instances of a sense and pattern that agree in a subset of the attributes.
CREATE TEMP MACRO agreement_key(concept_id, pattern, subset, left2, left1, right1, right2) AS
    hash(concat_ws(' ', concept_id, pattern, subset, if(subset & 1 > 0, left2, ''), if(subset & 2 > 0, left1, ''),
                   if(subset & 4 > 0, right1, ''), if(subset & 8 > 0, right2, '')));
