-- One row a wording that the terminology lacks but that means one of its concepts.
WITH replaced AS (
    SELECT p.concept_id, p.is_disorder, p.words[:p.place - 1] || [e.replacement] || p.words[p.place + 1:] AS words
    FROM (SELECT *, unnest(words) AS word, unnest(range(1, len(words) + 1)) AS place FROM phrases) p
    JOIN equivalents e USING (word)
    WHERE CASE WHEN len(p.words) = 1 THEN e.stands_alone ELSE e.replacement = lower(e.replacement) END
),
replaced_twice AS (
    SELECT concept_id, words[:-2] || [e.replacement] AS words
    FROM replaced JOIN equivalents e ON e.word = words[-1] AND NOT e.stands_alone
    WHERE is_disorder AND len(words) = 2
),
-- hypertension: hypertensive
endings (noun, adjective) AS (
    VALUES ('tension', 'tensive'), ('vulsion', 'vulsive'), ('osis', 'otic'), ('ysis', 'ytic'), ('emia', 'emic'),
           ('nia', 'nic'), ('ria', 'ric'), ('gia', 'gic'), ('xia', 'xic'), ('mia', 'mic'), ('sia', 'tic'),
           ('epsy', 'eptic'), ('pathy', 'pathic'), ('aly', 'alic'), ('trophy', 'trophic'), ('toxicity', 'toxic'),
           ('itis', 'itic'), ('oidism', 'oid'), ('sthma', 'sthmatic'), ('etes', 'etic'), ('esity', 'ese')
),
adjectives AS (
    SELECT p.concept_id, [left(p.head, -length(e.noun)) || e.adjective] AS words
    FROM phrases p JOIN endings e ON ends_with(p.head, e.noun)
    WHERE len(p.words) = 1
      AND (p.is_disorder OR NOT EXISTS (FROM disorders))
),
-- breast cancer: cancer of the breast
turned AS (
    SELECT concept_id, [words[2], unnest(['of', 'of the']), words[1]] AS words
    FROM phrases
    WHERE len(words) = 2 AND (is_disorder OR NOT EXISTS (FROM disorders))
),
-- Tay-Sachs disease: Tay-Sachs, if those words are seldom part of anything else.
word_uses AS (
    SELECT word, count(DISTINCT concept_id) AS concepts, count(DISTINCT concept_id) FILTER (is_disorder) AS disorders
    FROM (SELECT concept_id, is_disorder, unnest(words) AS word FROM phrases) GROUP BY word
),
beheaded AS (
    SELECT p.concept_id, p.words[:-2] AS words
    FROM phrases p JOIN word_uses u ON u.word = p.words[-2]
    WHERE p.is_disorder AND p.head IN ('disease', 'syndrome', 'disorder') AND len(p.words) > 1
      AND u.disorders = u.concepts
      AND (regexp_full_match(u.word, '[a-z]+(-[a-z]+)+') AND NOT regexp_matches(u.word, '(ed|ic|ive|al)$')
               AND u.concepts <= 8
           OR regexp_matches(u.word, $illness))
),
-- urinary incontinence: incontinence, if much of what that word heads is a kind of it.
shortened AS (
    SELECT p.concept_id, [p.head] AS words
    FROM (SELECT DISTINCT concept_id, head FROM phrases WHERE is_disorder AND len(words) = 2) p
    JOIN heads h USING (head)
    JOIN (
        SELECT DISTINCT concept_id, head FROM phrases SEMI JOIN stored.trees USING (concept_id) WHERE len(words) > 1
    ) other USING (head)
    LEFT JOIN stored.ancestors a ON a.concept_id = other.concept_id AND a.ancestor_id = p.concept_id
    WHERE h.disorders >= 0.8 * h.concepts AND regexp_matches(p.head, $illness)
    GROUP BY p.concept_id, p.head
    HAVING avg((a.concept_id IS NOT NULL OR other.concept_id = p.concept_id)::INTEGER) >= 0.4
),
-- kidney disease: nephropathy
roots (organ, root) AS (
    VALUES ('kidney', 'nephro'), ('liver', 'hepato'), ('heart', 'cardio'), ('lung', 'pneumo'), ('stomach', 'gastro'),
           ('intestinal', 'entero'), ('vascular', 'vasculo'), ('bone', 'osteo'), ('joint', 'arthro'), ('eye', 'oculo'),
           ('retinal', 'retino'), ('muscular', 'myo'), ('skin', 'dermato'), ('arterial', 'arterio')
),
compounded AS (
    SELECT concept_id, [root || unnest(['pathy', 'toxicity', 'toxic'])] AS words
    FROM phrases JOIN roots ON words = [organ, 'disease']
),
variants AS (
    SELECT concept_id, words, 'equivalent' AS origin FROM replaced
    UNION SELECT *, 'equivalent' FROM replaced_twice
    UNION SELECT *, 'adjective' FROM adjectives
    UNION SELECT *, 'compounded' FROM compounded
    UNION SELECT *, 'turned' FROM turned
    UNION SELECT *, 'beheaded' FROM beheaded
    UNION SELECT *, 'shortened' FROM shortened
)
SELECT concept_id, array_to_string(words, ' ') AS text, 'en' AS lang, 3 AS rank, false AS in_capitals, origin
FROM variants
