-- One row of MRCOC, in both directions: two descriptors, one of them often a hub.
WITH size AS (SELECT count(*) AS size FROM descriptors),
pairs AS (SELECT hash(i) % size AS first, skewed(i + $names, size) AS second, 1 + skewed(-i, 500) AS frequency FROM range($rows // 2) r(i), size)
SELECT unnest([concat('C', a.concept_id, '|A|C', b.concept_id), concat('C', b.concept_id, '|A|C', a.concept_id)])
       || '|A|MED|L|' || frequency || '|||'
FROM pairs JOIN descriptors a ON a.n = first JOIN descriptors b ON b.n = second
