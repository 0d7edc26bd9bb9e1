"""Measure a judge: its agreement with a labelled file, and its own slants."""
