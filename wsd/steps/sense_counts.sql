-- The MUCHMORE report's Table 2: one row a language and number of senses, before and after disambiguation.
WITH counted AS (
    SELECT d.lang, x.senses, x.concept_id IS NOT NULL AS is_decided, count(*) AS mentions
    FROM run_decisions x JOIN stored.live_documents d USING (doc)
    WHERE x.linked
    GROUP BY ALL
)
SELECT 'before' AS stage, lang, senses, sum(mentions) AS mentions FROM counted GROUP BY ALL
UNION ALL
SELECT 'after', lang, CASE WHEN is_decided THEN 1 ELSE senses END, sum(mentions) FROM counted GROUP BY ALL
