"""Replicas of local weights on a Ray cluster."""
