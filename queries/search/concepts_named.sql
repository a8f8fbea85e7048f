-- One row a concept with the id $text, or with a name that holds it. Whole names come first, then beginnings.
WITH found AS (
    SELECT concept_id, min((NOT starts_with(lower(term), lower($text)), length(term))) AS distance
    FROM terms
    WHERE contains(lower(term), lower($text)) OR concept_id IN ($text, upper($text))
    GROUP BY concept_id
    ORDER BY distance, concept_id
    LIMIT $limit
)
SELECT concept_id, name FROM found JOIN concepts USING (concept_id) ORDER BY distance, concept_id
