-- One row a training instance among one mention's nearest.
SELECT t.concept_id, 'instance of ' || t.pattern AS kind,
       trim(concat_ws(' ', t.left2, t.left1, '_', t.right1, t.right2)) AS detail, 1.0::DOUBLE AS score
FROM instance_asked c
JOIN instance_votes v USING (context)
JOIN instance_training t ON t.concept_id = v.concept_id AND t.pattern = c.pattern
WHERE c.doc = $doc AND c.start_char = $start_char
  AND (t.left1 = c.left1)::INTEGER + (t.right1 = c.right1)::INTEGER
      + if($context = 5, (t.left2 = c.left2)::INTEGER + (t.right2 = c.right2)::INTEGER, 0)
      BETWEEN v.shared AND $context - 2
