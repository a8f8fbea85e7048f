-- One row an id that stands for a concept: a synset of any wordnet, an interlingual id or a sense key.
-- Synsets with one interlingual id or one WordNet 3.0 synset are one concept, under that synset's id if known.
WITH index_ids AS (
    SELECT id AS ili, princeton, right(princeton, 1) AS pos,
           row_number() OVER (PARTITION BY pos ORDER BY princeton) AS place, count(*) OVER (PARTITION BY pos) AS size
    FROM (SELECT DISTINCT * FROM stored.interlingual WHERE id NOT LIKE 'germanet-%')
),
-- Debian builds WordNet 3.0 anew, which shifts the offsets of verbs and adjectives but keeps their order.
in_order AS (
    SELECT s.synset, i.princeton
    FROM (SELECT *, max(place) OVER (PARTITION BY pos) AS size FROM stored.synsets) s
    JOIN index_ids i USING (pos, place, size)
),
by_unit AS (
    SELECT w.synset, min(i.princeton) AS princeton
    FROM stored.synset_words w JOIN stored.interlingual i ON i.id = w.sense
    GROUP BY w.synset
),
by_index AS (SELECT ili, min(princeton) AS princeton FROM index_ids GROUP BY ili),
first_with_ili AS (
    SELECT ili, min((lang <> 'en', synset))[2] AS synset FROM stored.synsets WHERE ili IS NOT NULL GROUP BY ili
),
resolved AS (
    SELECT s.synset, s.ili,
           coalesce(o.princeton, s.princeton, i.princeton, u.princeton, f.synset, s.synset) AS concept_id
    FROM stored.synsets s
    LEFT JOIN in_order o USING (synset)
    LEFT JOIN by_unit u USING (synset)
    LEFT JOIN by_index i USING (ili)
    LEFT JOIN first_with_ili f USING (ili)
),
aliases AS (
    SELECT synset AS alias, concept_id FROM resolved
    UNION ALL SELECT ili, concept_id FROM resolved WHERE ili IS NOT NULL
    UNION ALL SELECT w.sense_key, r.concept_id FROM stored.synset_words w JOIN resolved r USING (synset)
              WHERE w.sense_key IS NOT NULL
)
SELECT alias, min(concept_id) AS concept_id FROM aliases GROUP BY alias ORDER BY alias
