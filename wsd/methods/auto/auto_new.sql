-- One row a name that is in use and has no profiles yet, with the stem of its last word.
SELECT name, coalesce(min(own_word), 0) AS own_word
FROM auto_mentions
SEMI JOIN auto_options USING (name)
ANTI JOIN auto_priors USING (name)
WHERE is_noun(nominal)
GROUP BY name
