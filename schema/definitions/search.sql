-- Ready-made questions, documented in docs/search.md.

-- One row a mention of the latest run that is written as `asked`, or is another form of the same name.
CREATE MACRO stored.uses_of(asked) AS TABLE
WITH latest AS NOT MATERIALIZED (FROM stored.decisions WHERE run = latest_run() AND linked)
SELECT d.subdomain, d.year, x.concept_id
FROM latest x JOIN stored.live_documents d USING (doc)
WHERE lower(x.text) = lower(asked)
   OR x.name IN (SELECT name FROM latest WHERE lower(text) = lower(asked) AND senses > 1);

CREATE MACRO sense_distribution(term) AS TABLE
SELECT u.subdomain, u.year, u.concept_id, c.name, count(*) AS mentions
FROM stored.uses_of(term) u LEFT JOIN concepts c USING (concept_id)
GROUP BY ALL
ORDER BY u.subdomain, u.year, mentions DESC, concept_id;

CREATE MACRO senses_by_subdomain(term) AS TABLE
SELECT subdomain, concept_id, name, sum(s.mentions)::BIGINT AS mentions,
       sum(s.mentions) / sum(sum(s.mentions)) OVER (PARTITION BY subdomain) AS share
FROM sense_distribution(term) s
GROUP BY subdomain, concept_id, name
ORDER BY sum(sum(s.mentions)) OVER (PARTITION BY subdomain) DESC, subdomain, share DESC, concept_id;

CREATE MACRO senses_by_year(term) AS TABLE
SELECT year, concept_id, name, sum(s.mentions)::BIGINT AS mentions,
       sum(s.mentions) / sum(sum(s.mentions)) OVER (PARTITION BY year) AS share
FROM sense_distribution(term) s
GROUP BY year, concept_id, name
ORDER BY year, share DESC, concept_id;

-- 14 if two things always occur together, and one less for each halving.
CREATE MACRO stored.log_dice(together, one, other) AS 14 + log2(2 * together / (one + other));

CREATE MACRO cooccurring_concepts(concept, same_sentence := false) AS TABLE
WITH present AS MATERIALIZED (
    SELECT DISTINCT doc, CASE WHEN same_sentence THEN sentence ELSE 0 END AS place, concept_id
    FROM stored.decisions ANTI JOIN stored.hidden USING (doc)
    WHERE run = latest_run() AND linked AND concept_id IS NOT NULL
),
own AS MATERIALIZED (SELECT doc, place FROM present WHERE concept_id = concept),
counted AS (
    SELECT concept_id, count(o.doc) AS together, count(*) AS total
    FROM present p LEFT JOIN own o ON o.doc = p.doc AND o.place = p.place
    WHERE concept_id <> concept
    GROUP BY concept_id
    HAVING together > 0
)
SELECT concept_id, c.name, together, total, stored.log_dice(together, total, (SELECT count(*) FROM own)) AS log_dice
FROM counted LEFT JOIN concepts c USING (concept_id)
ORDER BY log_dice DESC, concept_id;

CREATE MACRO collocations(keyword, span := 3) AS TABLE
WITH words AS NOT MATERIALIZED (
    SELECT doc, sentence, start_char, lower(word) AS form
    FROM stored.all_tokens ANTI JOIN stored.hidden USING (doc)
    WHERE regexp_matches(word, '^[\pL\pN]')
),
placed AS MATERIALIZED (
    SELECT doc, sentence, form, row_number() OVER (PARTITION BY doc, sentence ORDER BY start_char) AS place
    FROM words SEMI JOIN (FROM words WHERE form = lower(keyword)) USING (doc, sentence)
),
keywords AS (FROM placed WHERE form = lower(keyword)),
pairs AS (
    SELECT w.form, count(*) FILTER (w.place < k.place) AS before, count(*) FILTER (w.place > k.place) AS after
    FROM keywords k JOIN placed w USING (doc, sentence)
    WHERE abs(w.place - k.place) BETWEEN 1 AND span
    GROUP BY w.form
)
SELECT form AS collocate, before + after AS together, before, after, total,
       stored.log_dice(together, total, (SELECT count(*) FROM keywords)) AS log_dice
FROM pairs JOIN (SELECT form, count(*) AS total FROM words GROUP BY form) USING (form)
ORDER BY log_dice DESC, collocate;

CREATE MACRO arguments_of(verb_lemma) AS TABLE
SELECT parser, relation, argument, frequency, frequency / sum(frequency) OVER (PARTITION BY parser, relation) AS share
FROM verb_arguments
WHERE lower(verb) = lower(verb_lemma)
ORDER BY parser, frequency DESC, relation, argument;
