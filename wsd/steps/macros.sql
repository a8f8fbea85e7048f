-- The name that a mention is decided as. A defined short form stands for its long form.
CREATE TEMP MACRO reading(kind, name, long_name) AS
    CASE WHEN kind = 'defined' THEN long_name ELSE name END;

-- A key for the window that a mention is in.
CREATE TEMP MACRO window_key(size, doc, sentence, subdomain) AS
    CASE size WHEN 'sentence' THEN hash(hash(doc) // 2 + sentence) WHEN 'document' THEN hash(doc)
              ELSE hash(subdomain) END;
