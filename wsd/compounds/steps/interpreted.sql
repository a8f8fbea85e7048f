-- One row a found compound, as the stored table has it.
SELECT f.doc, f.sentence, f.start_char, f.modifier_start, f.end_char, f.nouns, f.modifier, f.head, i.verb, i.affix,
       v.relation, round(v.confidence, 3)::FLOAT AS confidence
FROM found f LEFT JOIN (items i JOIN verdicts v USING (item)) USING (doc, end_char)
ORDER BY f.doc, f.start_char
