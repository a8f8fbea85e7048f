-- One row a word of the phrases: whether it is one by itself, and how often it occurs.
SELECT word, bool_or(words = 1) AS is_name, count(*) AS uses
FROM (SELECT unnest(string_split(text, ' ')) AS word, words FROM phrases)
GROUP BY word
