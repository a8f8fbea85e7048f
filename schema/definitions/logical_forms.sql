-- Logical forms, written by the deep parser.

-- One row a sentence. `outcome` is complete, or why it is not.
CREATE TABLE logical_forms (doc BIGINT, sentence INTEGER, outcome VARCHAR, form VARCHAR);
-- One row a word that a form has as a predicate.
CREATE TABLE predicates (
    doc BIGINT, sentence INTEGER, variable VARCHAR, predicate VARCHAR, kind VARCHAR,
    phrase_start INTEGER,  -- of a noun with the modifiers before it
    start_char INTEGER, end_char INTEGER, negated BOOLEAN, modality VARCHAR, complete BOOLEAN
);
-- One row a role. It repeats what `predicates` says of both words, so that questions need one join fewer.
CREATE TABLE predicate_arguments (
    doc BIGINT, sentence INTEGER, variable VARCHAR, predicate VARCHAR, predicate_start INTEGER, predicate_end INTEGER,
    role VARCHAR, argument_variable VARCHAR, argument VARCHAR,
    phrase_start INTEGER, start_char INTEGER, end_char INTEGER, negated BOOLEAN, modality VARCHAR, complete BOOLEAN
);

CREATE VIEW logical_forms AS
SELECT d.corpus, d.doc_id, f.sentence, 'deep' AS parser, f.outcome = 'complete' AS complete, f.form, f.outcome
FROM stored.logical_forms f JOIN stored.live_documents d USING (doc);

CREATE VIEW predicates AS
SELECT d.corpus, d.doc_id, p.* EXCLUDE (doc), d.text[p.phrase_start + 1 : p.end_char] AS phrase
FROM stored.predicates p JOIN stored.live_documents d USING (doc);

CREATE VIEW predicate_arguments AS
SELECT d.corpus, d.doc_id, a.* EXCLUDE (doc), d.text[a.phrase_start + 1 : a.end_char] AS phrase
FROM stored.predicate_arguments a JOIN stored.live_documents d USING (doc);

CREATE VIEW statements AS
SELECT d.corpus, d.doc_id, s.sentence, s.variable,
       d.text[s.phrase_start + 1 : s.end_char] AS subject, s.predicate, d.text[o.phrase_start + 1 : o.end_char] AS object,
       s.negated OR o.negated AS negated, s.modality, s.complete,
       s.phrase_start AS subject_start, s.end_char AS subject_end, o.phrase_start AS object_start, o.end_char AS object_end
FROM stored.predicate_arguments s
JOIN stored.predicate_arguments o USING (doc, predicate_start)
JOIN stored.live_documents d USING (doc)
WHERE s.role = 'SUBJ' AND o.role = 'OBJ';
