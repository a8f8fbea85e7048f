"""Downloading open terminologies and PubMed records."""
