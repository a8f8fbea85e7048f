-- One row a document and one in another language that says the same, in each direction.
-- The original is in the translation's corpus, or is the only one of that id if the languages are kept apart.
WITH languages AS (SELECT DISTINCT corpus, lang FROM stored.live_documents),
linked AS (
    SELECT t.doc AS translation, o.doc AS original, o.corpus = t.corpus AS is_near
    FROM stored.live_documents t
    JOIN stored.live_documents o ON o.doc_id = t.translation_of AND o.lang <> t.lang
    LEFT JOIN languages l ON l.corpus = t.corpus AND l.lang = o.lang
    WHERE is_near OR l.corpus IS NULL
),
pairs AS (FROM linked QUALIFY is_near OR count(*) OVER (PARTITION BY translation) = 1)
SELECT translation AS doc, original AS other FROM pairs
UNION
SELECT original, translation FROM pairs
