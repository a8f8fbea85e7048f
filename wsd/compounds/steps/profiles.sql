-- One row a feature that the corpus or WordNet gives a word of `roles`, whatever compound it is in.
-- A count becomes a share of the word's total plus a few, so that a rare word says little.
WITH compound_pairs AS (SELECT head, noun, frequency FROM noun_pairs WHERE link = 'compound'),
-- What the head's other modifiers are to its verb. Each pair counts once.
other_modifiers AS (
    SELECT p.head, t.relation, count(*) / any_value(p.modifiers + 2) AS share
    FROM (SELECT head, noun, count(*) OVER (PARTITION BY head) AS modifiers FROM compound_pairs) p
    JOIN stems s ON s.noun = p.head
    JOIN tuple_frequencies t ON t.verb = s.verb AND t.argument = p.noun
    GROUP BY ALL
),
counted AS (
    SELECT 'verb' AS role, verb AS word, 'takes' AS kind, relation AS what, frequency FROM tuple_frequencies
    UNION ALL SELECT 'modifier', argument, 'is', relation, frequency FROM tuple_frequencies
    UNION ALL SELECT 'head', head, 'links by', link, frequency FROM noun_pairs
    UNION ALL SELECT 'modifier', noun, 'is linked by', link, frequency FROM noun_pairs
    UNION ALL SELECT 'modifier', noun, 'modifies', head, frequency FROM compound_pairs
    UNION ALL SELECT 'head', head, 'is modified by', noun, frequency FROM compound_pairs
    UNION ALL SELECT 'verb', * FROM word_usage WHERE kind LIKE 'verb%' OR (kind = 'tag' AND what LIKE 'VB%')
    UNION ALL SELECT 'head', * FROM word_usage WHERE kind NOT LIKE 'verb%'
    UNION ALL SELECT 'modifier', * FROM word_usage WHERE kind NOT LIKE 'verb%'
),
shares AS (
    SELECT word_key, role, kind, what, sum(frequency) / (sum(sum(frequency)) OVER (PARTITION BY word_key, kind) + 3) AS share
    FROM counted JOIN roles USING (role, word)
    GROUP BY word_key, role, kind, what
),
-- WordNet's broad categories, such as noun.act and adj.all.
categories AS (
    SELECT r.word_key, r.role, t.name, count(*) / sum(count(*)) OVER (PARTITION BY r.word_key) AS share
    FROM roles r
    JOIN stored.wordnet_senses s ON s.lemma = r.word AND s.lang = 'en' AND (s.pos = 'v') = (r.role = 'verb')
    JOIN stored.wordnet_semantic_types t USING (concept_id)
    GROUP BY r.word_key, r.role, t.name
),
features AS (
    SELECT word_key, concat_ws(' ', 'count', role, kind, what) AS feature, sqrt(share) AS value
    FROM shares WHERE share > 0.02
    UNION ALL SELECT word_key, concat_ws(' ', 'class', role, name), sqrt(share) FROM categories
    UNION ALL
    SELECT r.word_key, 'count other modifiers ' || o.relation, 2 * sqrt(o.share)
    FROM other_modifiers o JOIN roles r ON r.role = 'head' AND r.word = o.head
)
SELECT word_key, feature, value::FLOAT FROM features
