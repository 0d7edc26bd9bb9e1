"""Answers that were produced elsewhere."""
