-- One row a mention on which the methods of one stage agree, counting only those that decided it.
SELECT doc, start_char, min(concept_id) AS concept_id, max(confidence) AS confidence,
       string_agg(method, '+' ORDER BY method::VARCHAR) AS method
FROM opinions
GROUP BY doc, start_char
HAVING min(concept_id) = max(concept_id)
