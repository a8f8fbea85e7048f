-- One row a mention with a sense that is more relevant to its domain than any other. Ties stay undecided.
WITH asked AS (
    SELECT o.doc, o.start_char, o.name, p.domain, p.lang
    FROM occurrences o JOIN domain_places p USING (doc)
    WHERE o.settled IS NULL
),
options AS MATERIALIZED (FROM (SELECT DISTINCT domain, lang, name FROM asked) JOIN senses USING (name)),
winners AS (
    SELECT domain, lang, name, arg_max(concept_id, relevance) AS concept_id,
           max(relevance) / sum(relevance) AS confidence
    FROM options JOIN domain_relevance USING (domain, lang, concept_id)
    GROUP BY domain, lang, name
    HAVING has_one_best(relevance)
)
SELECT doc, start_char, concept_id, confidence FROM asked JOIN winners USING (domain, lang, name)
