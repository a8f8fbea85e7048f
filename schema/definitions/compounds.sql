-- Smoothing and compound nouns.

-- One row a noun and a verb behind it, as NOMLEX or LRNOM gives them.
CREATE TABLE nominalisations (noun VARCHAR, verb VARCHAR, lexicon VARCHAR);
