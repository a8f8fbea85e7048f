"""The disambiguation methods: a folder each, with a .sql file a step."""
