"""Tagging by people, after the KiC tool of the MUCHMORE report: samples, judgements, agreement and arbitration."""
