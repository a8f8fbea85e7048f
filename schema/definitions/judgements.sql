-- People's judgements. These tables live in a store of their own (schema/judgements.py), not in the manifest.
-- `options` and `labels` are JSON arrays of concept ids, or of compound classes. No label means "unspecified".

-- One row an occurrence that was drawn for tagging. `task` is sense or compound.
CREATE TABLE tagging_items (
    item BIGINT, task VARCHAR, sample VARCHAR, corpus VARCHAR, doc_id VARCHAR, start_char INTEGER, end_char INTEGER,
    text VARCHAR, fingerprint VARCHAR, options VARCHAR,
    verb VARCHAR        -- that a compound's head comes from
);
CREATE TABLE judgements (item BIGINT, annotator VARCHAR, labels VARCHAR, saved_at VARCHAR);
-- One row an item that an arbiter has settled.
CREATE TABLE rulings (item BIGINT, annotator VARCHAR, labels VARCHAR, saved_at VARCHAR);

-- A judgement counts while its span and the words around it read as they did. No text is kept for that.
CREATE MACRO stored.span_fingerprint(text, start_char, end_char) AS
    md5(text[greatest(start_char - 80, 1) : end_char + 80]);

-- One row an item that the documents still hold.
CREATE VIEW stored.placed_items AS
SELECT i.*, d.doc
FROM stored.tagging_items i JOIN stored.live_documents d USING (corpus, doc_id)
WHERE i.fingerprint = stored.span_fingerprint(d.text, i.start_char, i.end_char);

-- One row a label of a placed item that an arbiter gave, or else everybody who judged it.
CREATE VIEW stored.settled_labels AS
WITH agreed AS (
    SELECT item, min(labels) AS labels FROM stored.judgements GROUP BY item HAVING min(labels) = max(labels)
)
SELECT i.doc, i.task, i.sample, i.corpus, i.doc_id, i.start_char, i.end_char, i.text,
       unnest(from_json(coalesce(r.labels, a.labels), '["VARCHAR"]')) AS label
FROM stored.placed_items i LEFT JOIN stored.rulings r USING (item) LEFT JOIN agreed a USING (item);

-- With the columns of stored.gold.
CREATE VIEW stored.judged_gold AS
SELECT doc, start_char, end_char, label AS concept_id, sample AS label, NULL::VARCHAR AS fragments,
       NULL::VARCHAR AS part
FROM stored.settled_labels
WHERE task = 'sense';

CREATE VIEW judged_compounds AS
SELECT corpus, doc_id, start_char, end_char, text, label AS relation FROM stored.settled_labels WHERE task = 'compound';

CREATE VIEW judgements AS
SELECT i.task, i.sample, i.corpus, i.doc_id, i.start_char, i.end_char, i.text, j.annotator, j.is_ruling,
       from_json(j.labels, '["VARCHAR"]') AS labels, j.saved_at::TIMESTAMP AS saved_at,
       item IN (SELECT item FROM stored.placed_items) AS is_current
FROM (SELECT *, false AS is_ruling FROM stored.judgements UNION ALL SELECT *, true FROM stored.rulings) j
JOIN stored.tagging_items i USING (item);
