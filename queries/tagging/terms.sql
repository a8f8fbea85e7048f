-- One row an ambiguous name in the chosen documents, as it is most often written.
-- `relevance` is the MUCHMORE report's formula 3.1, log(tf) log(N / df), for the name's best domain among the chosen.
-- The domains are the corpora if only a corpus is chosen, and otherwise the subdomains.
WITH placed AS MATERIALIZED (
    SELECT doc, lang,
           CASE WHEN $subdomain IS NULL AND $corpus IS NOT NULL THEN corpus ELSE subdomain END AS domain,
           corpus = coalesce($corpus, corpus) AND subdomain = coalesce($subdomain, subdomain) AS is_chosen
    FROM stored.live_documents
    WHERE lang = coalesce($lang, lang)
),
uses AS MATERIALIZED (
    SELECT x.name, d.lang, d.domain, d.is_chosen, x.text, x.senses, count(*) AS mentions
    FROM stored.decisions x JOIN placed d USING (doc)
    WHERE x.run = $run AND x.senses > 1
    GROUP BY ALL
),
domains AS (SELECT lang, count(DISTINCT domain) AS domains FROM placed GROUP BY lang),
relevances AS (
    SELECT name, lang, ln(max(mentions)) * ln(any_value(domains) / count(*)) AS relevance
    FROM (SELECT name, lang, domain, sum(mentions) FILTER (is_chosen) AS mentions FROM uses GROUP BY ALL)
    JOIN domains USING (lang)
    GROUP BY name, lang
),
written AS (
    SELECT name, lang, min((-mentions, text))[2] AS term, max(senses) AS senses, sum(mentions)::BIGINT AS mentions
    FROM (SELECT name, lang, text, senses, sum(mentions) AS mentions FROM uses WHERE is_chosen GROUP BY ALL)
    GROUP BY name, lang
)
SELECT term, lang, senses, mentions, round(relevance, 2) AS relevance
FROM written JOIN relevances USING (name, lang)
WHERE mentions >= $min_mentions
ORDER BY CASE WHEN $by = 'relevance' THEN relevance END DESC, mentions DESC, term, lang
LIMIT $limit
