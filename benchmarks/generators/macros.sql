-- A number below `size` that falls by Zipf's law: small ones are hubs, and new ones keep coming.
CREATE TEMP MACRO skewed(seed, size) AS (pow(size, hash(seed) % 1_000_003 / 1_000_003) - 1)::BIGINT;

CREATE TEMP MACRO made_up_word(number) AS
    array_to_string(list_transform(range(4), lambda n: 'bdfgklmnprstvz'[(hash(number, n) % 14)::INTEGER + 1]
                                                       || 'aeiou'[(hash(n, number) % 5)::INTEGER + 1]), '') || 'n';

-- MeSH's names and descriptors, numbered in a drawn order.
CREATE TEMP VIEW known AS
SELECT row_number() OVER (ORDER BY hash(term), concept_id) - 1 AS n, concept_id, term
FROM stored.terms
WHERE source = 'MSH' AND NOT contains(term, '|');

CREATE TEMP VIEW descriptors AS
SELECT row_number() OVER (ORDER BY hash(concept_id)) - 1 AS n, concept_id FROM concepts WHERE concept_id LIKE 'D%';

-- The first concepts are MeSH's descriptors, so those are the hubs.
CREATE TEMP MACRO cui(n, descriptor) AS 'C' || coalesce(descriptor, n::VARCHAR);
