-- One row a feature of an item, for the linear model; profiles.sql adds those of its single words. A name's first
-- word is its group: head, word, near (the context), count (which needs a corpus) or class (which needs a taxonomy).
-- Places 6 and 7 of `lemmas` and `tags` are the two words.
WITH described AS (
    SELECT *, tags[6] AS modifier_tag, tags[7] AS head_tag,
           CASE WHEN tags[8] IN ('IN', 'TO') THEN lemmas[8] END AS preposition,
           regexp_replace(regexp_replace(regexp_replace(modifier_word, '\p{Lu}?\p{Ll}+', 'a', 'g'), '\p{Lu}+', 'A', 'g'),
                          '\d+', '0', 'g')[:3] AS shape
    FROM items
),
named AS (
    SELECT item, unnest([
        'word always',
        'head is ' || head, 'head verb ' || verb, 'head pair ' || modifier || ' ' || head,
        'head tag ' || head || ' ' || head_tag, 'head shape ' || head || ' ' || shape,
        'head before ' || head || ' ' || preposition,
        'word affix ' || affix, 'word ends ' || head[-4:], 'word verb ends ' || verb[-3:],
        'word modifier ' || modifier, 'word modifier ends ' || modifier[-2:], 'word modifier ends3 ' || modifier[-3:],
        'word shape ' || shape,
        'near tags ' || modifier_tag || ' ' || head_tag, 'near before ' || preposition, 'near tag after ' || tags[8]
    ]) AS feature
    FROM described
),
pair_shares AS (
    SELECT verb, modifier, CASE WHEN recreated THEN 'class pair ' ELSE 'count pair ' END || relation AS feature,
           sqrt(frequency / (sum(frequency) OVER (PARTITION BY verb, modifier, recreated) + 1)) AS value
    FROM pair_counts SEMI JOIN widest_taxonomy USING (taxonomy)
),
paraphrase_shares AS (
    SELECT head, noun AS modifier, 'count paraphrase ' || link AS feature,
           sqrt(frequency / (sum(frequency) OVER (PARTITION BY head, noun) + 1)) AS value
    FROM noun_pairs p SEMI JOIN items i ON i.head = p.head AND i.modifier = p.noun
    WHERE link <> 'compound'
),
features AS (
    SELECT item, feature, 1 AS value FROM named WHERE feature IS NOT NULL
    UNION ALL SELECT item, feature, value FROM items JOIN pair_shares USING (verb, modifier)
    UNION ALL SELECT item, feature, value FROM items JOIN paraphrase_shares USING (head, modifier)
)
SELECT item, feature, value::FLOAT AS value FROM features
