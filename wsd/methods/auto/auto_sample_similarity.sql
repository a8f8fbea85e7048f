-- One row an option of a sampled unit, with its similarity, kept so that deciding need not work it out again.
SELECT context, name, sense, known FROM auto_similarity JOIN auto_units USING (unit)
