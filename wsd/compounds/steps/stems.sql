-- One row a deverbal noun among `heads`, with its verb and affix. A loaded lexicon comes first, then the packaged
-- irregular nouns, then WordNet's derivations and the rules for endings. Between verbs, the corpus's favourite wins.
WITH known_verbs AS (
    SELECT lemma AS verb FROM word_uses WHERE length(lemma) > 3 AND (inflected > 0 OR verbs > nouns)
    UNION SELECT verb FROM common_verbs
),
-- Nearly any noun is a verb somewhere, if only by the tagger's mistake.
conversions AS (
    SELECT lemma AS noun FROM word_uses WHERE inflected >= 0.05 * total OR verbs >= 0.3 * total
    UNION SELECT verb FROM common_verbs
),
by_ending AS (
    SELECT h.noun, h.noun[: -length(e.ending) - 1] || coalesce(e.verb_ending, '') AS verb, e.is_sure
    FROM heads h JOIN endings e ON ends_with(h.noun, e.ending) AND length(h.noun) >= length(e.ending) + 2
),
regular AS (
    -- WordNet does not say which way a derivation runs, but purity does not come from purify.
    SELECT noun, verb, 3 AS rank FROM stored.wordnet_derivations
    WHERE noun <> verb AND length(noun) >= length(verb)
      AND (NOT regexp_matches(verb, '(ify|i[sz]e)$') OR regexp_matches(noun, '(ation|is|ism|er|ing|ment)$'))
    UNION ALL SELECT noun, verb, 4 FROM by_ending WHERE is_sure OR verb IN (FROM known_verbs)
    UNION ALL SELECT noun, noun, 4 FROM conversions WHERE regexp_full_match(noun, '[a-z]{3,}')
),
offered AS (
    SELECT noun, verb, 1 AS rank FROM stored.nominalisations
    UNION ALL SELECT noun, verb, 2 FROM irregular_nouns WHERE verb IS NOT NULL
    UNION ALL SELECT * FROM regular ANTI JOIN irregular_nouns USING (noun)
),
chosen AS (
    SELECT o.noun, arg_min(o.verb, (o.rank, -coalesce(u.verbs, 0), -length(o.verb), o.verb)) AS verb
    FROM offered o SEMI JOIN heads USING (noun) LEFT JOIN word_uses u ON u.lemma = o.verb
    GROUP BY ALL
)
SELECT noun, verb, affix(noun, verb) AS affix FROM chosen
