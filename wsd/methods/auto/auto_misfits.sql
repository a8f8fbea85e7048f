-- One row a suspect whose contexts resemble its concept's gloss hardly more than any context does.
-- A fit of 1 is 1.7 times the average context's similarity. In a corpus on that very topic all contexts are
-- similar, so a similarity of 0.012 is enough too.
WITH uses AS (
    SELECT DISTINCT m.name, m.context, d.digest
    FROM auto_mentions m SEMI JOIN auto_suspects USING (name) JOIN auto_documents d USING (doc)
    WHERE is_noun(m.nominal)
),
sample AS (FROM uses QUALIFY dense_rank() OVER (PARTITION BY name ORDER BY digest) <= 60),
gloss AS (
    SELECT s.name, g.feature, g.weight
    FROM auto_suspects s JOIN auto_glosses g USING (sense)
    WHERE g.feature NOT IN (s.own_word, s.sense)
),
background AS (
    SELECT feature, sum(weight) / (SELECT contexts FROM auto_corpus) AS weight
    FROM auto_features SEMI JOIN gloss USING (feature)
    GROUP BY feature
),
seen AS (
    SELECT name, sum(f.weight * g.weight) AS total
    FROM sample JOIN auto_features f USING (context) JOIN gloss g USING (name, feature)
    GROUP BY name
),
expected AS (
    SELECT name, sum(g.weight * b.weight) AS mean FROM gloss g JOIN background b USING (feature) GROUP BY name
),
fits AS (
    SELECT name, coalesce(s.total, 0) / n.contexts / least(1.7 * e.mean, 0.012) AS fit
    FROM (SELECT name, count(*) AS contexts FROM sample GROUP BY name) n
    JOIN expected e USING (name)
    LEFT JOIN seen s USING (name)
)
SELECT name, (1 / (1 + exp(6 * (1 - fit))))::FLOAT AS probability FROM fits WHERE fit < 1.5
