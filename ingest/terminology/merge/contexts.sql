-- One row a sibling or child that MRCXT lists.
SELECT DISTINCT concept_id, related_id FROM stored.raw_contexts WHERE relation <> 'ANC' ORDER BY concept_id
