-- A context is a document, or a sentence if that is the window. Its words and concepts are its features.
CREATE TEMP MACRO context_key(doc, sentence) AS
    CASE WHEN getvariable('by_sentence') THEN (window_key('sentence', doc, sentence, '') >> 1)::BIGINT ELSE doc END;

CREATE TEMP MACRO context_sentence(sentence) AS CASE WHEN getvariable('by_sentence') THEN sentence ELSE 0 END;

-- Samples are drawn in this order. It depends on the text alone, never on files, shards or threads.
CREATE TEMP MACRO draw_key(digest, sentence) AS xor(digest, context_sentence(sentence)::BIGINT << 40);

-- Only such a mention is evidence for a sense.
CREATE TEMP MACRO is_noun(nominal) AS nominal >= 50;

-- A concept as a number. Words' stems are positive, so both can be features.
CREATE TEMP MACRO concept_key(concept_id) AS -1 - (md5_number_lower(concept_id) >> 33)::INTEGER;

-- The sense "something that the terminology lacks" of one short form.
CREATE TEMP MACRO outside_key(name) AS concept_key('outside ' || name);

-- An adjacent word, and the side that it is on, as a number.
CREATE TEMP MACRO left_key(before) AS coalesce(before, 0);
CREATE TEMP MACRO right_key(after) AS -1 - coalesce(after, 0);

-- A weight with few distinct values, which store well.
CREATE TEMP MACRO coarse(weight) AS (weight * 2048::FLOAT)::INTEGER::FLOAT / 2048::FLOAT;

CREATE TEMP TYPE clue AS ENUM (
    'adjacent words', 'named outright', 'common in the corpus', 'longer name', 'words of the definition'
);
