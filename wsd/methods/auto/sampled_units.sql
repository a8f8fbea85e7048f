-- One row a sampled use, as a unit of which nothing is known yet.
SELECT row_number() OVER ()::INTEGER AS unit, *, false AS is_sampled, false AS is_taught FROM auto_sample
