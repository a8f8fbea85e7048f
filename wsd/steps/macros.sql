-- The name that a mention is decided as. A defined short form stands for its long form.
CREATE TEMP MACRO reading(kind, name, long_name) AS
    CASE WHEN kind = 'defined' THEN long_name ELSE name END;

-- A key for the window that a mention is in.
CREATE TEMP MACRO window_key(size, doc, sentence, subdomain) AS
    CASE size WHEN 'sentence' THEN hash(hash(doc) // 2 + sentence) WHEN 'document' THEN hash(doc)
              ELSE hash(subdomain) END;

-- An aggregate: whether one score is higher than all the others.
CREATE TEMP MACRO has_one_best(score) AS count(*) = 1 OR max(score, 2)[1] > max(score, 2)[2];
