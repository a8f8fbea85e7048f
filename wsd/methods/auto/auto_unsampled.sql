-- One row a unit whose similarity to the profiles is not known from learning.
FROM auto_units ANTI JOIN auto_sample_similarity USING (context, name)
