-- Sentences, tokens and their syntax.

CREATE VIEW sentences AS
SELECT d.corpus, d.doc_id, s.sentence, s.start_char, s.end_char, d.text[s.start_char + 1 : s.end_char] AS text
FROM stored.sentences s JOIN stored.live_documents d USING (doc);

CREATE VIEW tokens AS
SELECT d.corpus, d.doc_id, t.sentence, t.start_char, (t.start_char + length(t.word))::INTEGER AS end_char,
       t.word, NULL::VARCHAR AS lemma, NULL::VARCHAR AS tag
FROM stored.tokens t
JOIN stored.live_documents d USING (doc);
