-- One row a wording that the terminology lacks but that means one of its concepts.
-- Few phrases have any, so each rule picks its own before it cuts them into words.
WITH of_disorders AS MATERIALIZED (FROM phrases SEMI JOIN disorders USING (concept_id)),
-- Where the terminology does not say what a disorder is, anything may be one.
open_to_change AS NOT MATERIALIZED (FROM of_disorders UNION ALL FROM phrases WHERE NOT EXISTS (FROM disorders)),
replaceable AS (
    SELECT concept_id, words, string_split(text, ' ') AS parts
    FROM phrases WHERE regexp_matches(text, $replaceable)
),
replaced AS MATERIALIZED (
    SELECT p.concept_id, p.words,
           trim(concat_ws(' ', array_to_string(p.parts[:p.place - 1], ' '), e.replacement,
                          array_to_string(p.parts[p.place + 1:], ' '))) AS text
    FROM (SELECT *, unnest(parts) AS word, unnest(range(1, words + 1)) AS place FROM replaceable) p
    JOIN equivalents e USING (word)
    WHERE CASE WHEN p.words = 1 THEN e.stands_alone ELSE e.replacement = lower(e.replacement) END
),
replaced_twice AS (
    SELECT concept_id, split_part(text, ' ', 1) || ' ' || e.replacement AS text
    FROM (FROM replaced SEMI JOIN disorders USING (concept_id) WHERE words = 2)
    JOIN equivalents e ON e.word = split_part(text, ' ', 2) AND NOT e.stands_alone
),
-- hypertension: hypertensive
endings (noun, adjective) AS (
    VALUES ('tension', 'tensive'), ('vulsion', 'vulsive'), ('osis', 'otic'), ('ysis', 'ytic'), ('emia', 'emic'),
           ('nia', 'nic'), ('ria', 'ric'), ('gia', 'gic'), ('xia', 'xic'), ('mia', 'mic'), ('sia', 'tic'),
           ('epsy', 'eptic'), ('pathy', 'pathic'), ('aly', 'alic'), ('trophy', 'trophic'), ('toxicity', 'toxic'),
           ('itis', 'itic'), ('oidism', 'oid'), ('sthma', 'sthmatic'), ('etes', 'etic'), ('esity', 'ese')
),
adjectives AS (
    SELECT p.concept_id, left(p.head, -length(e.noun)) || e.adjective AS text
    FROM open_to_change p JOIN endings e ON ends_with(p.head, e.noun)
    WHERE p.words = 1
),
-- breast cancer: cancer of the breast
turned AS (
    SELECT concept_id, head || unnest([' of ', ' of the ']) || split_part(text, ' ', 1) AS text
    FROM open_to_change
    WHERE words = 2
),
-- Tay-Sachs disease: Tay-Sachs, if those words are seldom part of anything else.
headless AS MATERIALIZED (
    SELECT concept_id, left(text, -length(head) - 1) AS text, split_part(text, ' ', -2) AS word,
           regexp_matches(word, $illness) AS is_illness
    FROM of_disorders
    WHERE head IN ('disease', 'syndrome', 'disorder') AND words > 1
      AND (is_illness OR regexp_full_match(word, '[a-z]+(-[a-z]+)+') AND NOT regexp_matches(word, '(ed|ic|ive|al)$'))
),
in_disorders AS (
    SELECT word, count(*) AS uses, count(DISTINCT concept_id) AS concepts
    FROM (SELECT concept_id, unnest(string_split(text, ' ')) AS word FROM of_disorders) SEMI JOIN headless USING (word)
    GROUP BY word
),
beheaded AS (
    SELECT concept_id, text
    FROM headless JOIN in_disorders USING (word) SEMI JOIN word_uses USING (word, uses)
    WHERE is_illness OR concepts <= 8
),
-- urinary incontinence: incontinence, if much of what that word heads is a kind of it.
illnesses AS (SELECT DISTINCT concept_id, head FROM of_disorders WHERE words = 2 AND regexp_matches(head, $illness)),
headed AS MATERIALIZED (SELECT DISTINCT concept_id, head FROM phrases SEMI JOIN illnesses USING (head) WHERE words > 1),
shortened AS (
    SELECT p.concept_id, p.head AS text
    FROM illnesses p
    SEMI JOIN (
        SELECT head FROM headed GROUP BY head HAVING count_if(concept_id IN (FROM disorders)) >= 0.8 * count(*)
    ) USING (head)
    JOIN (FROM headed SEMI JOIN stored.trees USING (concept_id)) other USING (head)
    LEFT JOIN stored.ancestors a ON a.concept_id = other.concept_id AND a.ancestor_id = p.concept_id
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
    SELECT concept_id, root || unnest(['pathy', 'toxicity', 'toxic']) AS text
    FROM phrases JOIN roots ON text = organ || ' disease'
    WHERE head = 'disease'
),
variants AS (
    SELECT concept_id, text, 'equivalent' AS origin FROM replaced
    UNION ALL SELECT *, 'equivalent' FROM replaced_twice
    UNION ALL SELECT *, 'adjective' FROM adjectives
    UNION ALL SELECT *, 'compounded' FROM compounded
    UNION ALL SELECT *, 'turned' FROM turned
    UNION ALL SELECT *, 'beheaded' FROM beheaded
    UNION ALL SELECT *, 'shortened' FROM shortened
)
SELECT concept_id, text, 'en' AS lang, 3::TINYINT AS rank, false AS in_capitals, origin FROM variants
