-- The affixes of the paper's Table 4: stimulation is stimulate + ion, but localization is localize + ation.
CREATE TEMP MACRO affix(noun, verb) AS CASE
    WHEN verb IS NULL THEN NULL
    WHEN noun = verb THEN 'conv'
    WHEN ends_with(noun, 'ation') AND NOT ends_with(verb, 'ate') THEN '-ation'
    WHEN ends_with(noun, 'ition') AND NOT regexp_matches(verb, 'ite?$') THEN '-ition'
    ELSE coalesce(
        '-' || nullif(regexp_extract(noun, '(ion|ment|ing|[ae]nc[ey]|[ae]nt|ure|age|al|er|ou?r|ee|sis|th|y)$'), ''),
        'other'
    )
END;

-- Filled a shard at a time, with what TaggedText counts.
CREATE TEMP TABLE shard_usage (lemma VARCHAR, kind VARCHAR, what VARCHAR, frequency BIGINT);
CREATE TEMP TABLE shard_noun_pairs (head VARCHAR, link VARCHAR, noun VARCHAR);
-- The labelled compounds that were found in their documents.
CREATE TEMP TABLE in_context (
    item INTEGER, modifier_word VARCHAR, modifier VARCHAR, head VARCHAR, lemmas VARCHAR[], tags VARCHAR[]
);
