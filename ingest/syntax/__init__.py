"""Units, tags and lemmas; parsers; verb-argument tuples."""
