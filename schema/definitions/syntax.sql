-- Sentences, tokens and their syntax.

---- Written by tagging a shard.

-- One row a word, hyphenated word, technical expression or punctuation mark: a run of the tokenizer's tokens.
CREATE TABLE units (
    doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER, word VARCHAR,
    lemma VARCHAR, tag VARCHAR,  -- NULL in languages other than English and German
    kind VARCHAR,                -- word, hyphenated, number, range, measurement, statistic or formula
    aside BOOLEAN                -- in brackets, so parsers pass over it
);
-- The same rows as `sentences`, which exist only once a shard has been matched against a terminology.
CREATE TABLE tagged_sentences (doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER);

---- Written by a parser, or by reading another parser's output.

-- One row a document that a parser has been through.
CREATE TABLE parsed (parser VARCHAR, doc BIGINT);
-- One row an occurrence of a verb with an argument.
CREATE TABLE tuples (
    parser VARCHAR, doc BIGINT, sentence INTEGER, verb VARCHAR, relation VARCHAR, argument VARCHAR,
    verb_start INTEGER, verb_end INTEGER,
    phrase_start INTEGER,                  -- of the argument with the modifiers before it
    start_char INTEGER, end_char INTEGER,  -- of the argument's head
    implied BOOLEAN,                       -- the verb is a participle or infinitive, and this its understood subject
    negated BOOLEAN
);
-- Counts that came without a text.
CREATE TABLE tuple_counts (parser VARCHAR, verb VARCHAR, relation VARCHAR, argument VARCHAR, frequency BIGINT);

CREATE VIEW stored.live_tuples AS SELECT * FROM stored.tuples ANTI JOIN stored.hidden USING (doc);

CREATE VIEW stored.tagged_documents AS SELECT doc FROM stored.tagged_sentences WHERE sentence = 0;

-- One row a sentence of a shard that has been tagged or matched.
CREATE VIEW stored.all_sentences AS
SELECT * FROM stored.tagged_sentences
UNION ALL
SELECT * FROM stored.sentences ANTI JOIN stored.tagged_documents USING (doc);

-- One row a unit, or a bare token where the shard has been matched but not tagged.
CREATE VIEW stored.all_tokens AS
SELECT * FROM stored.units
UNION ALL
SELECT doc, sentence, start_char, (start_char + length(word))::INTEGER, word, NULL, NULL, NULL, NULL
FROM stored.tokens ANTI JOIN stored.tagged_documents USING (doc);

CREATE VIEW sentences AS
SELECT d.corpus, d.doc_id, s.sentence, s.start_char, s.end_char, d.text[s.start_char + 1 : s.end_char] AS text
FROM stored.all_sentences s JOIN stored.live_documents d USING (doc);

CREATE VIEW tokens AS
SELECT d.corpus, d.doc_id, t.sentence, t.start_char, t.end_char, t.word, t.lemma, t.tag, t.kind, t.aside
FROM stored.all_tokens t JOIN stored.live_documents d USING (doc);

CREATE VIEW verb_arguments AS
SELECT parser, verb, relation, argument, sum(frequency)::BIGINT AS frequency
FROM (
    SELECT parser, verb, relation, argument, 1 AS frequency FROM stored.live_tuples
    UNION ALL
    SELECT parser, verb, relation, argument, frequency FROM stored.tuple_counts
)
GROUP BY ALL;

-- One row a tuple whose argument's phrase holds mentions that the latest run gave a concept.
CREATE VIEW stored.argument_concepts AS
SELECT t.parser, t.doc, t.verb_start, t.relation, t.start_char,
       arg_max(x.concept_id, x.start_char) FILTER (x.end_char > t.start_char) AS concept_id,
       list(x.concept_id ORDER BY x.start_char) AS concept_ids
FROM stored.tuples t
JOIN stored.decisions x
  ON x.doc = t.doc AND x.sentence = t.sentence AND x.start_char < t.end_char AND x.end_char > t.phrase_start
WHERE x.run = latest_run() AND x.linked AND x.concept_id IS NOT NULL
GROUP BY ALL;

CREATE VIEW tuples AS
SELECT t.parser, d.corpus, d.doc_id, t.sentence, t.verb, t.relation, t.argument,
       d.text[t.phrase_start + 1 : t.end_char] AS phrase, a.concept_id, c.name,
       coalesce(a.concept_ids, []) AS concept_ids, t.negated, t.implied,
       t.verb_start, t.verb_end, t.start_char, t.end_char
FROM stored.tuples t
JOIN stored.live_documents d USING (doc)
LEFT JOIN stored.argument_concepts a USING (parser, doc, verb_start, relation, start_char)
LEFT JOIN stored.concepts c USING (concept_id);
