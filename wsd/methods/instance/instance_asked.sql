-- One row a mention of the batch that is still to be decided, with its context.
SELECT c.*, hash(concat_ws(' ', c.name, pattern, left2, left1, right1, right2)) AS context
FROM instance_contexts c SEMI JOIN (FROM occurrences WHERE settled IS NULL) USING (doc, start_char)
