-- One row an ambiguous mention, with its unit's best sense.
SELECT o.doc, o.start_char, v.concept_id, v.confidence
FROM occurrences o JOIN auto_verdicts v ON v.name = o.name AND v.context = context_key(o.doc, o.sentence)
WHERE o.settled IS NULL
