-- How a batch of each UMLS file's usable rows becomes rows of a stored table. Both layouts share these.

-- MRCONSO -> raw_terms
SELECT CUI, STR, lang, CASE WHEN TS = 'P' AND STT = 'PF' AND ISPREF = 'Y' THEN 0 ELSE 1 END, SAB
FROM batch WHERE STR IS NOT NULL;

-- MRCONSO -> raw_atoms
SELECT AUI, CUI FROM batch;

-- MRCONSO -> raw_aliases: a record's main heading (MH) or name (NM) identifies its concept
SELECT coalesce(SDUI, CODE), CUI, min(CASE WHEN TTY IN ('MH', 'NM') THEN 0 ELSE 1 END)
FROM batch WHERE SAB = 'MSH' GROUP BY 1, 2;

-- MRCON -> raw_terms
SELECT CUI, STR, lang, CASE WHEN TS = 'P' AND STT = 'PF' THEN 0 ELSE 1 END, 'UMLS'
FROM batch WHERE STR IS NOT NULL;

-- MRSO -> raw_aliases
SELECT CODE, CUI, min(CASE WHEN TTY IN ('MH', 'NM') THEN 0 ELSE 1 END)
FROM batch WHERE regexp_full_match(SAB, 'MSH(\d.*)?') GROUP BY 1, 2;

-- MRREL -> raw_relations
SELECT DISTINCT CUI1, REL, CUI2, SAB FROM batch WHERE CUI1 <> CUI2;

-- MRCOC -> raw_cooccurrences: qualifier rows (LQ, LQB) and negative links (KN) are not co-occurrences
SELECT CUI1, CUI2, sum(coalesce(COF, 1))::BIGINT
FROM batch WHERE CUI1 <> CUI2 AND coalesce(COT, '') NOT IN ('LQ', 'LQB', 'KN') GROUP BY 1, 2;

-- MRCXT -> raw_contexts: RANK 1 is the root
SELECT DISTINCT CUI, CXL, CUI2,
       CASE WHEN CXL = 'ANC' THEN max(RANK) OVER (PARTITION BY CUI, SUI, SAB, CODE, CXN, CXL) - RANK + 1 END
FROM batch QUALIFY CXL IN ('ANC', 'SIB', 'CHD') AND CUI <> CUI2;

-- MRHIER -> raw_ancestor_atoms: PTR runs from the root to the parent
SELECT CUI, atom, min(distance)
FROM (
    SELECT CUI, unnest(path) AS atom, unnest(range(len(path), 0, -1)) AS distance
    FROM (SELECT CUI, string_split(PTR, '.') AS path FROM batch)
)
GROUP BY 1, 2;

-- MRHIER -> raw_trees
SELECT DISTINCT CUI, HCD FROM batch WHERE SAB = 'MSH' AND HCD IS NOT NULL;

-- MRSTY -> raw_types
SELECT CUI, TUI, STY FROM batch;

-- MRDEF -> raw_definitions
SELECT CUI, DEF, SAB FROM batch WHERE DEF IS NOT NULL;

-- MRCUI -> raw_merges
SELECT CUI1, CUI2 FROM batch WHERE REL = 'SY' AND CUI2 IS NOT NULL;
