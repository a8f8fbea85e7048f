"""The methods of `Database`, by topic."""
