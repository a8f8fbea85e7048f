-- Smoothing and compound nouns.

-- One row a noun and a verb behind it, as NOMLEX or LRNOM gives them.
CREATE TABLE nominalisations (noun VARCHAR, verb VARCHAR, lexicon VARCHAR);

-- One row a run of nouns, with the adjectives before it. `modifier` and `head` are the lemmas of its last two nouns,
-- and `modifier_start` is where those begin. `verb` and what follows it are NULL unless the head is deverbal.
CREATE TABLE compounds (
    doc BIGINT, sentence INTEGER, start_char INTEGER, modifier_start INTEGER, end_char INTEGER, nouns INTEGER,
    modifier VARCHAR, head VARCHAR, verb VARCHAR, affix VARCHAR, relation VARCHAR, confidence FLOAT
);

CREATE VIEW compounds AS
SELECT d.corpus, d.doc_id, c.sentence, c.modifier_start AS start_char, c.end_char, c.modifier, c.head, c.verb,
       c.affix, c.relation, round(c.confidence::DOUBLE, 3) AS confidence
FROM stored.compounds c JOIN stored.live_documents d USING (doc)
WHERE c.nouns = 2 AND c.verb IS NOT NULL;

CREATE VIEW noun_compounds AS
SELECT d.corpus, d.doc_id, c.sentence, c.start_char, c.end_char, d.text[c.start_char + 1 : c.end_char] AS text,
       c.nouns, c.modifier, c.head, c.verb, c.affix, c.relation, round(c.confidence::DOUBLE, 3) AS confidence
FROM stored.compounds c JOIN stored.live_documents d USING (doc);

-- The loaded taxonomies. The biomedical one is umls where concepts have semantic types, and else mesh.
CREATE VIEW stored.taxonomies AS
WITH loaded AS (
    SELECT 'wordnet' AS taxonomy WHERE EXISTS (FROM stored.wordnet_parents)
    UNION ALL
    SELECT CASE WHEN EXISTS (FROM stored.semantic_types) THEN 'umls' ELSE 'mesh' END
    WHERE EXISTS (FROM stored.semantic_types) OR EXISTS (FROM stored.relations WHERE relation IN ('PAR', 'RB'))
)
SELECT taxonomy FROM loaded
UNION ALL
SELECT CASE count(*) WHEN 0 THEN 'none' ELSE 'both' END FROM loaded HAVING count(*) <> 1;

-- One row a class of a noun in a taxonomy, for the lower-case nouns in the named table. A class is what stands
-- directly above one of the noun's senses: a hypernym, a semantic type or, failing that, a parent.
-- `share` is one over the number of the noun's classes.
CREATE MACRO stored.noun_classes(nouns) AS TABLE
WITH general AS (
    SELECT lower(s.lemma) AS noun, 'wordnet ' || coalesce(p.parent_id, s.concept_id) AS class
    FROM stored.wordnet_senses s LEFT JOIN stored.wordnet_parents p USING (concept_id)
    WHERE s.pos = 'n' AND s.lang = 'en' AND lower(s.lemma) IN (SELECT noun FROM query_table(nouns))
),
-- MeSH names many things in the plural only. The plural of aid is not AIDS.
forms AS (
    SELECT noun, unnest([noun, noun || 's', regexp_replace(noun, 'y$', 'ies')]) AS form FROM query_table(nouns)
),
senses AS (
    SELECT DISTINCT f.noun, t.concept_id
    FROM stored.terms t JOIN forms f ON f.form = lower(t.term)
    WHERE coalesce(t.lang, 'en') = 'en' AND (f.form = f.noun OR ends_with(t.term, 's'))
),
biomedical AS (
    SELECT s.noun, t.type_id AS class FROM senses s JOIN stored.semantic_types t USING (concept_id)
    UNION ALL
    SELECT s.noun, coalesce(r.related_id, s.concept_id)
    FROM senses s
    ANTI JOIN stored.semantic_types USING (concept_id)
    LEFT JOIN (FROM stored.relations WHERE relation IN ('PAR', 'RB')) r USING (concept_id)
),
classes AS (
    SELECT t.taxonomy, g.noun, g.class FROM general g, stored.taxonomies t WHERE t.taxonomy IN ('wordnet', 'both')
    UNION
    SELECT t.taxonomy, b.noun, b.class FROM biomedical b, stored.taxonomies t
    WHERE t.taxonomy IN ('umls', 'mesh', 'both')
)
SELECT taxonomy, noun, class, 1 / count(*) OVER (PARTITION BY taxonomy, noun) AS share FROM classes;

-- One row a verb, relation and class: each noun's count, divided among its classes (section 6.3.1).
-- `counts` names a table like verb_arguments, and `classes` one from stored.noun_classes.
CREATE MACRO stored.class_counts(counts, classes) AS TABLE
SELECT c.parser, k.taxonomy, c.verb, c.relation, k.class, sum(c.frequency * k.share) AS frequency
FROM query_table(counts) c JOIN query_table(classes) k ON k.noun = c.argument
GROUP BY ALL;

-- One row a relation between a verb and a noun of the table named by `pairs`, by parser and taxonomy.
-- An observed count stands. A zero count becomes the mean count of the noun's classes.
CREATE MACRO stored.smoothed(pairs, counts, classes, by_class) AS TABLE
WITH observed AS (
    SELECT c.parser, p.verb, p.noun, c.relation, c.frequency::DOUBLE AS frequency
    FROM query_table(pairs) p JOIN query_table(counts) c ON c.verb = p.verb AND c.argument = p.noun
),
estimated AS (
    SELECT c.parser, k.taxonomy, p.verb, p.noun, c.relation, sum(c.frequency * k.share) AS frequency
    FROM query_table(pairs) p
    JOIN query_table(classes) k ON k.noun = p.noun
    JOIN query_table(by_class) c ON c.taxonomy = k.taxonomy AND c.class = k.class AND c.verb = p.verb
    GROUP BY ALL
)
SELECT o.parser, t.taxonomy, o.verb, o.noun, o.relation, o.frequency, false AS recreated
FROM observed o, stored.taxonomies t
UNION ALL
-- Rounded, since the order of a sum depends on the threads.
SELECT e.parser, e.taxonomy, e.verb, e.noun, e.relation, round(e.frequency, 9), true
FROM estimated e
ANTI JOIN observed o ON o.parser = e.parser AND o.verb = e.verb AND o.noun = e.noun AND o.relation = e.relation;

CREATE MACRO smoothed_counts(verb, argument) AS TABLE
WITH asked_pair(verb, noun) AS (SELECT lower(verb), lower(argument)),
verb_counts AS (
    SELECT v.parser, p.verb, v.relation, lower(v.argument) AS argument, sum(v.frequency) AS frequency
    -- verb_arguments, spelt out: inside a macro, that view's bare column names would clash with the parameters.
    FROM (
        SELECT t.parser, t.verb, t.relation, t.argument, 1 AS frequency FROM stored.live_tuples t
        UNION ALL SELECT t.parser, t.verb, t.relation, t.argument, t.frequency FROM stored.tuple_counts t
    ) v JOIN asked_pair p ON p.verb = lower(v.verb)
    GROUP BY ALL
),
verb_nouns AS (SELECT c.argument AS noun FROM verb_counts c UNION SELECT p.noun FROM asked_pair p),
verb_classes AS (FROM stored.noun_classes('verb_nouns')),
verb_class_counts AS (FROM stored.class_counts('verb_counts', 'verb_classes'))
SELECT s.parser, s.taxonomy, s.relation, s.frequency, s.recreated
FROM stored.smoothed('asked_pair', 'verb_counts', 'verb_classes', 'verb_class_counts') s;

CREATE VIEW taxonomy_coverage AS
WITH used AS (
    SELECT 'arguments' AS words, parser, lower(argument) AS noun, sum(frequency) AS frequency
    FROM verb_arguments GROUP BY ALL
    UNION ALL
    SELECT 'modifiers', NULL, lower(modifier), count(*) FROM compounds GROUP BY ALL
),
covered AS (SELECT DISTINCT taxonomy, noun FROM stored.noun_classes('used'))
SELECT u.words, u.parser, t.taxonomy, count(*) AS nouns,
       round(count(c.noun) / count(*), 4) AS type_coverage,
       round(coalesce(sum(u.frequency) FILTER (c.noun IS NOT NULL), 0) / sum(u.frequency), 4) AS token_coverage
FROM used u CROSS JOIN stored.taxonomies t LEFT JOIN covered c ON c.taxonomy = t.taxonomy AND c.noun = u.noun
GROUP BY ALL;
