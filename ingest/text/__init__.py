"""Text -> sentences, tokens, abbreviations and mentions, a shard at a time, as array operations."""
