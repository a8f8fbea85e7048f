-- The public views, documented in docs/views.md, and the internal ones that they share.

CREATE VIEW stored.live_documents AS
SELECT * FROM stored.documents ANTI JOIN stored.hidden USING (doc);

-- One row a heading of a live document. An id stands for itself, even if no terminology has it.
CREATE VIEW stored.indexing AS
SELECT h.doc, h.heading, h.major,
       CASE WHEN regexp_full_match(h.heading, '[CD]\d{6,9}') THEN coalesce(a.concept_id, h.heading)
            ELSE n.concept_id END AS concept_id
FROM stored.headings h
ANTI JOIN stored.hidden USING (doc)
LEFT JOIN stored.aliases a ON a.alias = h.heading
LEFT JOIN stored.heading_names n ON n.heading = lower(h.heading);

-- The indexing that methods may learn from: none of a record that an evaluation set also holds.
CREATE VIEW stored.teaching_headings AS
SELECT DISTINCT i.doc, i.concept_id
FROM stored.indexing i
WHERE i.concept_id IS NOT NULL
  AND i.doc NOT IN (
      SELECT doc FROM stored.documents WHERE doc_id IN (SELECT doc_id FROM stored.documents WHERE held_out)
  );

CREATE VIEW documents AS
SELECT corpus, doc_id, lang, subdomain, title, text, year, translation_of FROM stored.live_documents;

CREATE VIEW sections AS
SELECT d.corpus, d.doc_id, s.label, s.start_char, s.end_char
FROM stored.sections s JOIN stored.live_documents d USING (doc);

CREATE VIEW headings AS
SELECT d.corpus, d.doc_id, i.concept_id, i.major, i.heading
FROM stored.indexing i JOIN stored.documents d USING (doc);

CREATE VIEW abbreviations AS
SELECT d.corpus, d.doc_id, a.short_form, a.long_form
FROM stored.definitions a JOIN stored.live_documents d USING (doc);

CREATE VIEW concepts AS FROM stored.concepts UNION ALL FROM stored.wordnet_concepts;

CREATE VIEW terms AS SELECT concept_id, term, lang FROM (FROM stored.terms UNION ALL FROM stored.wordnet_terms);

CREATE VIEW relations AS FROM stored.relations UNION ALL FROM stored.wordnet_relations;

CREATE VIEW ancestors AS FROM stored.ancestors UNION ALL FROM stored.wordnet_ancestors;

CREATE VIEW trees AS SELECT concept_id, tree_number FROM stored.trees;

CREATE VIEW semantic_types AS FROM stored.semantic_types UNION ALL FROM stored.wordnet_semantic_types;

CREATE VIEW semantic_network AS
SELECT DISTINCT coalesce(s.name, l.subject) AS subject, coalesce(r.name, l.relation) AS relation,
       coalesce(o.name, l.object) AS object
FROM stored.network_links l
LEFT JOIN stored.network_nodes s ON s.type_id = l.subject
LEFT JOIN stored.network_nodes r ON r.type_id = l.relation
LEFT JOIN stored.network_nodes o ON o.type_id = l.object;

CREATE VIEW semantic_definitions AS
SELECT DISTINCT kind, type_id, name, tree_number, definition, abbreviation FROM stored.network_nodes;

CREATE VIEW cooccurrences AS
WITH indexed AS (SELECT DISTINCT doc, concept_id FROM stored.indexing WHERE concept_id IS NOT NULL)
SELECT concept_id, related_id, sum(frequency)::BIGINT AS frequency
FROM (
    SELECT concept_id, related_id, frequency FROM stored.cooccurrences
    UNION ALL
    SELECT a.concept_id, b.concept_id, 1 FROM indexed a JOIN indexed b USING (doc)
    WHERE a.concept_id <> b.concept_id
)
GROUP BY ALL;

CREATE VIEW run_annotations AS
SELECT x.run, d.corpus, d.doc_id, x.sentence, x.start_char, x.end_char, x.text, x.concept_id, c.name,
       x.senses, x.method, round(x.confidence::DOUBLE, 3) AS confidence, x.negated
FROM stored.decisions x
JOIN stored.live_documents d USING (doc)
LEFT JOIN concepts c USING (concept_id)
WHERE x.linked;

CREATE VIEW annotations AS SELECT * EXCLUDE (run) FROM run_annotations WHERE run = latest_run();

CREATE VIEW unlinked AS
SELECT d.corpus, d.doc_id, x.sentence, x.start_char, x.end_char, x.text, x.method AS reason
FROM stored.decisions x JOIN stored.live_documents d USING (doc)
WHERE x.run = latest_run() AND NOT x.linked;

CREATE VIEW candidates AS
SELECT d.corpus, d.doc_id, x.start_char, x.end_char, s.concept_id
FROM stored.decisions x
JOIN stored.live_documents d USING (doc)
JOIN stored.run_senses s USING (run, name)
WHERE x.run = latest_run() AND x.linked;

CREATE VIEW gold AS
SELECT d.corpus, d.doc_id, g.start_char, g.end_char, coalesce(a.concept_id, g.concept_id) AS concept_id, g.label,
       g.fragments, g.part
FROM (FROM stored.gold UNION ALL FROM stored.judged_gold) g
JOIN stored.live_documents d USING (doc)
LEFT JOIN (FROM stored.aliases UNION ALL FROM stored.wordnet_aliases) a ON a.alias = g.concept_id;

CREATE VIEW rules AS SELECT term, subdomain, concept_id FROM stored.rules;
