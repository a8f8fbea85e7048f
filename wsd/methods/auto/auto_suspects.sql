-- One row an everyday word that the terminology lists under a concept with another name, such as `strain`
-- under Sprains and Strains or `marine` under Military Personnel. It has one sense, which may be the wrong one.
-- A word is everyday if many definitions use it; it is above suspicion if it names its concept's children.
WITH words AS (
    SELECT name, min(own_word) AS own_word, min(sense) AS sense
    FROM auto_mentions
    WHERE sense IS NOT NULL AND is_noun(nominal)
    GROUP BY name
    HAVING avg(is_one_word::INTEGER) > 0.9 AND count(*) >= 20 AND (SELECT contexts FROM auto_corpus) >= 500
),
everyday AS (
    SELECT stem FROM stored.glosses
    WHERE in_definition > 0 AND stem IN (SELECT own_word FROM words)
    GROUP BY stem HAVING count(*) >= 10
),
entry_terms AS (
    SELECT w.*, l.concept_id
    FROM words w JOIN stored.lexicon l USING (name)
    WHERE l.rank > 0 AND l.origin = 'term' AND w.own_word IN (FROM everyday)
),
vouched_for AS (
    SELECT e.name
    FROM entry_terms e
    JOIN stored.ancestors a ON a.ancestor_id = e.concept_id AND a.distance = 1
    JOIN stored.glosses g ON g.concept_id = a.concept_id AND g.stem = e.own_word AND g.in_names > 0
    GROUP BY e.name HAVING count(*) > 1
)
FROM entry_terms ANTI JOIN vouched_for USING (name)
