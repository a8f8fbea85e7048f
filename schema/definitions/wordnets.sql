-- Wordnets, which are an inventory of their own. Merged, they fill the twin tables that inventories.py lists.

---- Written by reading a wordnet. `synset` is unique across wordnets; `pos` is n, v, a or r.

-- `princeton` is the synset's id in WordNet 3.0, and `place` its number in a file of that version.
CREATE TABLE synsets (
    synset VARCHAR, wordnet VARCHAR, pos VARCHAR, ili VARCHAR, princeton VARCHAR, place INTEGER,
    definition VARCHAR, lang VARCHAR, category VARCHAR
);
-- `sense` is the file's own id for the word in this synset, and `sense_key` Princeton's.
CREATE TABLE synset_words (
    synset VARCHAR, wordnet VARCHAR, lemma VARCHAR, pos VARCHAR, lang VARCHAR, rank INTEGER,
    sense VARCHAR, sense_key VARCHAR
);
-- `relation` is as in UMLS: PAR means that `target` is the hypernym.
CREATE TABLE synset_links (synset VARCHAR, relation VARCHAR, target VARCHAR);
CREATE TABLE sense_derivations (sense VARCHAR, target VARCHAR);
-- The WordNet 3.0 synset that an interlingual id, or a GermaNet lexical unit, stands for.
CREATE TABLE interlingual (id VARCHAR, princeton VARCHAR);

CREATE VIEW stored.wordnet_senses AS
SELECT DISTINCT lower(w.lemma) AS lemma, w.pos, w.lang, a.concept_id
FROM stored.synset_words w JOIN stored.wordnet_aliases a ON a.alias = w.synset;

CREATE VIEW stored.wordnet_parents AS
SELECT concept_id, ancestor_id AS parent_id FROM stored.wordnet_ancestors WHERE distance = 1;

CREATE VIEW stored.wordnet_derivations AS
SELECT DISTINCT lower(noun.lemma) AS noun, lower(verb.lemma) AS verb
FROM (FROM stored.sense_derivations UNION ALL SELECT target, sense FROM stored.sense_derivations) d
JOIN stored.synset_words noun ON noun.sense = d.sense AND noun.pos = 'n'
JOIN stored.synset_words verb ON verb.sense = d.target AND verb.pos = 'v';
