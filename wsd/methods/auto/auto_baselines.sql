-- One row an option: its two similarities to the average context, and the uses that it has learned from.
SELECT name, sense, sum(known)::FLOAT AS known, sum(learned)::FLOAT AS learned, sum(uses)::FLOAT AS uses
FROM (
    SELECT name, sense, p.weight * b.weight AS known, 0 AS learned, 0 AS uses
    FROM auto_profiles p JOIN auto_background b USING (feature)
    UNION ALL
    SELECT name, sense, 0, l.weight * b.weight, 0 FROM auto_learned l JOIN auto_background b USING (feature)
    UNION ALL
    SELECT name, sense, 0, 0, weight FROM auto_taught
)
GROUP BY ALL
