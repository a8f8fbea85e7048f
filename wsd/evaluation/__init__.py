"""Scoring a run against gold labels. Nothing else reads `gold`."""
