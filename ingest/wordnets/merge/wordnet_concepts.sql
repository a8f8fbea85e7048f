-- One row a concept that has a word. Its name is its words in one language, English if it has any.
WITH named AS (
    SELECT concept_id, array_to_string(list(term ORDER BY rank, term)[:4], ', ') AS name, min(source) AS source
    FROM stored.wordnet_terms
    GROUP BY concept_id, lang
    QUALIFY row_number() OVER (PARTITION BY concept_id ORDER BY lang <> 'en', lang) = 1
),
defined AS (
    SELECT a.concept_id, min((s.lang <> 'en', s.wordnet, s.definition))[3] AS definition
    FROM stored.synsets s JOIN stored.wordnet_aliases a ON a.alias = s.synset
    WHERE s.definition IS NOT NULL
    GROUP BY a.concept_id
)
SELECT concept_id, name, definition, source FROM named LEFT JOIN defined USING (concept_id) ORDER BY concept_id
