"""The numbers in the method's SQL. docs/accuracy.md says how they were chosen."""

PRIOR_ROUNDS = 3

CONSTANTS: dict[str, object] = {
    # Sampling, which bounds the cost of learning.
    "sample_size": 150,
    "examples": 200,
    # A context's features.
    "idf_power": 1.45,
    "concept_weight": 1.2,
    "lone_weight": 0.5,
    "least_weight": 0.04,
    "subdomain_weight": 0.5,
    # A sense's profile.
    "mention_weight": 2 / 3,  # for each of up to three mentions in an example
    "heading_weight": 1.0,
    "example_weight": 0.09,  # the least that a feature needs to pass from an example to the profile
    "gloss_weight": 1.0,
    "child_weight": 1.0,
    "parent_weight": 0.5,
    "own_concept_weight": 0.7,
    "least_profile_weight": 0.005,
    # From similarity to log odds.
    "sharpness": 10.0,
    "faint": 0.03,
    "guess_floor": 0.012,  # the similarity that a sense known only from definitions has to beat
    # Other evidence, in log odds.
    "neighbour_weight": 0.35,
    "neighbour_smoothing": 20,
    "named_weight": 1.5,
    "long_name_weight": 6.0,
    "long_form_weight": 20.0,
    "renown_weight": 2.5,
    "renown_smoothing": 5,
    "renown_heading": 5,  # mentions that a heading counts as
    # Priors, in uses.
    "belief_weight": 1.0,
    "indexed_weight": 20,
    # Self-training.
    "most_uses": 400,
    "least_probability": 0.5,
    "lesson_weight": 0.06,
    "learned_smoothing": 8,
    "learned_weight": 3.0,
    # Calibration.
    "flattening": 0.45,
}
