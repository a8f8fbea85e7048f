-- The core's stored tables. Each is a set of Parquet files that the manifest lists; views.sql builds the public
-- views on them. `doc` is a document's key: its source's number in the high 32 bits, its place in the low.

---- Written by reading a corpus, in shards.

-- One row a document as read, including those that a later file revises or deletes.
CREATE TABLE documents (
    doc BIGINT, corpus VARCHAR, doc_id VARCHAR, lang VARCHAR, subdomain VARCHAR, title VARCHAR, text VARCHAR,
    year INTEGER, translation_of VARCHAR,
    line INTEGER,       -- where it starts in its file
    version INTEGER,    -- of a PubMed record; NULL where records are never revised
    revised INTEGER,    -- the record's revision date, as YYYYMMDD
    held_out BOOLEAN,   -- read from an evaluation set
    digest BIGINT       -- of the text: samples are drawn by it, so that file order cannot matter
);
CREATE TABLE sections (doc BIGINT, label VARCHAR, start_char INTEGER, end_char INTEGER);
-- `heading` is a MeSH id or a name, whichever the file gives.
CREATE TABLE headings (doc BIGINT, heading VARCHAR, major BOOLEAN);
-- One row a listed sense of a span that a lexical sample marks.
CREATE TABLE marks (doc BIGINT, start_char INTEGER, end_char INTEGER, concept_id VARCHAR);
-- One row a word that a Senseval file marks. Its senses are those of its lemma in the wordnets.
CREATE TABLE lemma_marks (doc BIGINT, start_char INTEGER, end_char INTEGER, lemma VARCHAR, pos VARCHAR);
CREATE TABLE gold (
    doc BIGINT, start_char INTEGER, end_char INTEGER, concept_id VARCHAR, label VARCHAR,
    fragments VARCHAR,  -- of a discontinuous mention, as in brat: 0 4;9 12
    part VARCHAR        -- the words of a composite mention that this concept is for
);
CREATE TABLE deletions (source INTEGER, corpus VARCHAR, doc_id VARCHAR, version INTEGER);

-- One row a document that is revised, deleted or repeated. Rebuilt whenever corpora change.
CREATE TABLE hidden (doc BIGINT, reason VARCHAR);

---- Written by reading a terminology. Ids are as the file gives them.

-- `rank` orders a concept's names: 0 is its preferred name.
CREATE TABLE raw_terms (concept_id VARCHAR, term VARCHAR, lang VARCHAR, rank TINYINT, source VARCHAR);
CREATE TABLE raw_definitions (concept_id VARCHAR, definition VARCHAR, source VARCHAR);
-- `relation` says what `related_id` is to `concept_id`, as in UMLS: PAR means its parent.
CREATE TABLE raw_relations (concept_id VARCHAR, relation VARCHAR, related_id VARCHAR, source VARCHAR);
CREATE TABLE raw_cooccurrences (concept_id VARCHAR, related_id VARCHAR, frequency BIGINT);
CREATE TABLE raw_types (concept_id VARCHAR, type_id VARCHAR, name VARCHAR);
CREATE TABLE raw_trees (concept_id VARCHAR, tree_number VARCHAR);
-- From MRCXT and OBO: `relation` is ANC, SIB or CHD; `distance` is given for ancestors.
CREATE TABLE raw_contexts (concept_id VARCHAR, relation VARCHAR, related_id VARCHAR, distance INTEGER);
-- MRHIER names ancestors by atom; MRCONSO says whose atom each is.
CREATE TABLE raw_ancestor_atoms (concept_id VARCHAR, atom VARCHAR, distance INTEGER);
CREATE TABLE raw_atoms (atom VARCHAR, concept_id VARCHAR);
-- A MeSH id and a UMLS concept that one of its names belongs to. The lowest `rank` is the main heading.
CREATE TABLE raw_aliases (alias VARCHAR, concept_id VARCHAR, rank TINYINT);
-- A retired CUI and the one that it was merged into.
CREATE TABLE raw_merges (retired_id VARCHAR, concept_id VARCHAR);
-- The semantic network's types and relations, and its links, each by id or by name.
CREATE TABLE network_nodes (
    kind VARCHAR, type_id VARCHAR, name VARCHAR, tree_number VARCHAR, definition VARCHAR, abbreviation VARCHAR
);
CREATE TABLE network_links (subject VARCHAR, relation VARCHAR, object VARCHAR);
CREATE TABLE semantic_groups (group_id VARCHAR, name VARCHAR, type_id VARCHAR);

---- All terminologies merged. Rebuilt when their inputs change.

CREATE TABLE aliases (alias VARCHAR, concept_id VARCHAR);
CREATE TABLE terms (concept_id VARCHAR, term VARCHAR, lang VARCHAR, rank TINYINT, source VARCHAR);
CREATE TABLE concepts (concept_id VARCHAR, name VARCHAR, definition VARCHAR, source VARCHAR);
CREATE TABLE trees (concept_id VARCHAR, tree_number VARCHAR);
CREATE TABLE relations (concept_id VARCHAR, relation VARCHAR, related_id VARCHAR, source VARCHAR);
CREATE TABLE ancestors (concept_id VARCHAR, ancestor_id VARCHAR, distance INTEGER);
CREATE TABLE contexts (concept_id VARCHAR, related_id VARCHAR);
CREATE TABLE cooccurrences (concept_id VARCHAR, related_id VARCHAR, frequency BIGINT);
CREATE TABLE semantic_types (concept_id VARCHAR, type_id VARCHAR, name VARCHAR);
-- The concept that a heading given by name, in lower case, stands for.
CREATE TABLE heading_names (heading VARCHAR, concept_id VARCHAR);

-- One row a sense of a name. `name` is the hash of the normalised words; `origin` is term, or the kind of
-- variant that produced it.
CREATE TABLE lexicon (name BIGINT, concept_id VARCHAR, origin VARCHAR, rank TINYINT, lang VARCHAR);
-- One row a word of a concept's names or definition.
CREATE TABLE glosses (concept_id VARCHAR, stem INTEGER, in_names INTEGER, in_definition INTEGER);
-- The lexicon's distinct names, in the order of unsigned numbers.
CREATE TABLE names (name BIGINT);
-- What German words are read with. `key` is a German name, or the skeleton of an English word.
CREATE TABLE german_words (key VARCHAR, kind VARCHAR, english VARCHAR);
-- A bit set over the hashes of all names and their beginnings, 64 bits a row.
CREATE TABLE name_filter (bits UBIGINT);

---- Written by analysing a shard's text.

CREATE TABLE sentences (doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER);
-- `stem` is the hash of the normalised word; NULL for stop words, numbers and punctuation.
CREATE TABLE tokens (doc BIGINT, sentence INTEGER, start_char INTEGER, word VARCHAR, stem INTEGER);
CREATE TABLE mentions (
    doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER, text VARCHAR,
    name BIGINT,
    kind VARCHAR,       -- term, coordination, short (looks like an abbreviation), defined or marked
    long_name BIGINT,   -- defined: its long form's name, if in the lexicon; short: the plain word's name;
                        -- marked: the name of its long form, or of a longer mention around it
    head_name BIGINT,   -- a multiword term: the name of its last word; a mark that ends one: its own name
    head INTEGER,       -- the stems of its last word and of the adjacent tokens
    before INTEGER,
    after INTEGER,
    nominal TINYINT,    -- percent: how likely the tagger finds it that this is no verb or adverb
    negated BOOLEAN
);
-- One row a short form that a document defines.
CREATE TABLE definitions (
    doc BIGINT, short_form VARCHAR, long_form VARCHAR, name BIGINT, long_name BIGINT,
    start_char INTEGER, end_char INTEGER  -- of the long form
);

---- Written by disambiguation, under a run's name. A run also keeps its methods' own tables.

CREATE TABLE decisions (
    run VARCHAR, doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER, text VARCHAR,
    name BIGINT, concept_id VARCHAR, senses INTEGER, method VARCHAR, confidence FLOAT, negated BOOLEAN,
    linked BOOLEAN      -- false where the words do not stand for a concept here
);
-- One row a sense that a name can have in a run.
CREATE TABLE run_senses (run VARCHAR, name BIGINT, concept_id VARCHAR, origin VARCHAR);

-- Users' rules. A NULL `concept_id` blocks the term; a NULL `subdomain` means everywhere.
CREATE TABLE rules (term VARCHAR, subdomain VARCHAR, concept_id VARCHAR);
