"""Search and concordances: the query language, the index, and ranking."""
