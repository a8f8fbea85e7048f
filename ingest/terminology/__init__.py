"""Readers of terminologies, their merging, and the lexicon."""
