-- One row an ambiguous mention, with its unit's best sense.
SELECT m.doc, m.start_char, v.concept_id, v.confidence
FROM auto_uses m JOIN auto_verdicts v USING (unit)
